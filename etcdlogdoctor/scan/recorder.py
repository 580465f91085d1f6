"""Records a record's matches on its run: episodes, recoveries, and what is harmless or unexplained."""

from collections import Counter
from typing import Any, NamedTuple

from msgspec import Struct, field

from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.rulebook.model import Clause, Rule
from etcdlogdoctor.scan.episodes import MAX_QUOTE, Episode, LogLine
from etcdlogdoctor.scan.floods import Flood, Series
from etcdlogdoctor.scan.matching import Match
from etcdlogdoctor.scan.summary import (
    CLUSTER,
    MAX_SUBJECTS,
    MAX_TEMPLATES,
    NAMED,
    UNKNOWN,
    WRITER,
    Key,
    Run,
)
from etcdlogdoctor.scan.undated import UndatedRecords

_ECHO_RECORDS, _ECHO_SECONDS = 12, 2.0
# A duration, a size, a client's port, a revision or a request's id. Not part of an address, and no member id.
PASSING_NUMBER = lazy(r"\d(?<![\w.]\d)(?:\d*+\.\d++(?=[mµ]?s\b)|(?:\d{4,10}|\d{16,19})\b|(?<=size:\d)\d*+)")
_VARIABLE = lazy(r'"[^" ]*"|[^\s()\[\]{},;]*\d[^\s()\[\]{},;]*')
_CLIENT_PORT_DIGITS = 5


class Hit(NamedTuple):
    rule: Rule
    match: Match
    key: Key
    values: dict[str, Any]


class Effect(Struct):
    """What recording a record did."""

    hits: list[Hit] = field(default_factory=list)
    counted: list[tuple[Counter[tuple[str, str]], tuple[str, str]]] = field(default_factory=list)
    crash_rules: set[str] | None = None
    turns: list[Key | tuple[str, int]] = field(default_factory=list)  # what it ended, and the clauses that it armed


class MatchRecorder(Struct, eq=False):
    """The state that recording needs while a run is being read."""

    run: Run
    undated: UndatedRecords
    armed: frozenset[tuple[str, int]] = frozenset()  # rules and clauses whose `after` was seen
    crash: LogLine | None = None  # the latest record that was critical
    crash_rules: set[str] = field(default_factory=set)
    last_words: str = ""  # etcd's latest message, if it has no level and nothing explains it
    is_full: bool = False
    effect: Effect = field(default_factory=Effect)  # of the latest record
    floods: dict[Key, Flood] = field(default_factory=dict)

    def record(self, record: Record, quote: LogLine, matches: list[Match], *, signed: bool) -> bool:
        """Whether a rule took the record."""
        self.effect = Effect()
        if not matches:
            return self._is_echo(record, quote)
        chosen = self._choose(record, quote, matches)
        for rule, match in chosen:
            self._hit(rule, match, quote, Key(rule.id, _subject(match), signed))
        for match in matches:
            purpose, clause, owner, _ = match.target
            if owner and purpose == "after":
                self.effect.turns.append((owner.id, id(clause)))
            elif owner and purpose == "until" and all(owner is not rule for rule, _ in chosen):
                self.effect.turns.append(Key(owner.id, _subject(match), signed))
        self.take_turns(self.effect, quote)
        return bool(chosen) or self._is_echo(record, quote)

    def record_rest(self, record: Record, quote: LogLine, matches: list[Match], *, signed: bool) -> None:
        """For a warning or worse that no rule took."""
        harmless = next((match for match in matches if match.target.purpose == "harmless"), None)
        if harmless:
            wording = harmless.phrase.anchor.strip() if harmless.phrase else record.level
            self._count(self.run.harmless, (wording, harmless.target.reason))
            return
        head = PASSING_NUMBER.sub("0", quote.message)[:300]  # or their widths would decide where it is cut
        key = record.level, _VARIABLE.sub("…", head).partition("\n")[0]
        room = MAX_TEMPLATES if record.level == "warn" else 2 * MAX_TEMPLATES  # warnings never crowd out errors
        is_kept = key in self.run.unexplained or len(self.run.unexplained) < room
        self._count(self.run.unexplained, key if is_kept else (record.level, "(further messages)"))
        counted = set()
        for match in matches:
            purpose, clause, rule, _ = match.target
            if rule and purpose == "match" and clause.unexplained and rule.id not in counted:
                counted.add(rule.id)
                self._hit(rule, match, quote, Key(rule.id, _subject(match), signed))

    def take_turns(self, effect: Effect, quote: LogLine) -> None:
        for turn in effect.turns:
            if isinstance(turn, Key):
                self._recover(turn, quote._replace(text=""))
            else:
                self.armed |= {turn}

    def repeat(self, hit: Hit, series: Series, row: int, time: float, position: int) -> None:
        """Record the hit again, for that row."""
        flood = self.floods.get(hit.key)
        if not (flood and flood.takes(series, row, time, position)):
            episode = self._add(hit, series.quote(row, position), series.values_at(row))
            if episode.is_settled(hit.rule.bursts):
                self.floods[hit.key] = Flood(episode, hit.match.target.clause, hit.rule.gap, series.kind)

    def end_floods(self) -> None:
        while self.floods:
            self.floods.popitem()[1].end()

    def _count(self, counter: Counter[tuple[str, str]], key: tuple[str, str]) -> None:
        counter[key] += 1
        self.effect.counted.append((counter, key))

    def _choose(self, record: Record, quote: LogLine, matches: list[Match]) -> list[tuple[Rule, Match]]:
        """One match for each rule. A fallback yields to any other match, and a bare level to any phrase."""
        tiers: tuple[dict[str, tuple[Rule, Match]], ...] = ({}, {}, {})
        for match in matches:
            purpose, clause, rule, _ = match.target
            if not rule or purpose != "match" or clause.unexplained:
                continue
            if clause.after is None or (rule.id, id(clause.after)) in self.armed:
                tier = 0 if not clause.fallback else 1 if clause.phrases else 2
                tiers[tier].setdefault(rule.id, (rule, match))
        is_fatal, is_echo = _is_fatal(record), self._is_echo(record, quote)
        chosen: dict[str, tuple[Rule, Match]] = {}
        for tier_matches in tiers[:1] if is_echo else tiers:
            chosen = tier_matches | chosen
            # A symptom does not explain a crash.
            if any(not (is_fatal and rule.symptom) for rule, _ in chosen.values()):
                break
        echoed = self.crash_rules if is_echo and record.stack else set()
        is_critical = any(rule.is_always_critical for rule, _ in chosen.values())
        if (is_fatal and not is_echo) or (is_critical and record.speaker == "etcd"):
            self.crash, self.crash_rules = quote, set(chosen) | echoed
            self.effect.crash_rules = self.crash_rules
        return [choice for rule_id, choice in chosen.items() if rule_id not in echoed]

    def _is_echo(self, record: Record, quote: LogLine) -> bool:
        """A crash is logged more than once: as an error, as a fatal record, and by the Go runtime."""
        if self.crash is None or not _is_fatal(record) or quote.position - self.crash.position > _ECHO_RECORDS:
            return False
        return quote.time is None or self.crash.time is None or quote.time - self.crash.time <= _ECHO_SECONDS

    def _hit(self, rule: Rule, match: Match, quote: LogLine, key: Key) -> None:
        if key not in self.run.hits and len(self.run.hits) >= MAX_SUBJECTS and key.subject not in (WRITER, CLUSTER):
            self.is_full, key = True, key._replace(subject=UNKNOWN)
        values = {name: bounded(value) for name in rule.names if (value := match.get(name)) is not None}
        if self.last_words and match.target.clause.shows == "exit" and "last-words" in rule.names:
            values["last-words"] = self.last_words
        self.effect.hits.append(hit := Hit(rule, match, key, values))
        episode = self._add(hit, quote, values)
        episode.fatal |= _is_fatal(match.record) and not rule.symptom

    def _add(self, hit: Hit, quote: LogLine, values: dict[str, Any]) -> Episode:
        rule, match, key, _ = hit
        clause = match.target.clause
        if flood := self.floods.pop(key, None):
            flood.end()
        episodes = self.run.hits.get(key)
        if not episodes or not _continues(episodes[-1], quote.time or self.undated.time, rule.gap, clause.stale):
            self.run.open_episode(key)
            episodes = self.run.hits[key]
        episode = episodes[-1]
        episode.add(quote, rule.bursts, clause.stale)
        episode.keep(values)
        episode.mutual &= clause.mutual
        episode.by_etcd |= match.record.speaker == "etcd"
        if clause.tag:
            episode.tags[clause.tag] += 1
        if shows := clause.shows or ("exit" if rule.stops_member and rule.is_always_critical else None):
            if shows not in episode.shows:
                episode.shows |= {shows, "absence"} if shows == "silence" else {shows}
            # 3.4 gives the reason for a disconnect on the line before it.
            episode.ends_mutual = episode.mutual if shows == "disconnect" else clause.mutual
        if quote.time is None:
            self.undated.add(episode)
        return episode

    def _recover(self, key: Key, proof: LogLine) -> None:
        for signed in (True, False):
            if flood := self.floods.pop(key._replace(signed=signed), None):
                flood.end()
        self.armed = frozenset(armed for armed in self.armed if armed[0] != key.rule)
        self.crash = None if key.rule in self.crash_rules else self.crash
        self.run.recover(key, proof)
        for signed in (True, False):
            episodes = self.run.hits.get(key._replace(signed=signed))
            if episodes and episodes[-1].shows & {"absence", "disconnect"}:
                episodes[-1].ended_by = episodes[-1].ended_by or proof


def _continues(episode: Episode, time: float | None, gap: float, stale: float) -> bool:
    """Silence ends an episode. So does the return of an absent peer, but for the stale repeats just after it."""
    if episode.ended_by:
        back = episode.ended_by.time
        return bool(stale) and (time is None or back is None or time - back <= stale)
    last = episode.last or episode.undated_after
    return last is None or time is None or abs(time - last) <= gap


def _is_fatal(record: Record) -> bool:
    return record.speaker == "etcd" and record.level in ("fatal", "panic")


def _subject(match: Match) -> str:
    clause: Clause = match.target.clause
    for name in clause.subject:
        if name == CLUSTER:
            return CLUSTER
        if name == WRITER:
            return UNKNOWN if match.record.speaker in ("client", "other") else WRITER
        if subject := subject_named(name, match.get(name)):
            return subject
    return UNKNOWN


def subject_named(name: str, value: object) -> str | None:
    if not (isinstance(value, str) and value):
        return None
    if name.endswith("name"):
        return NAMED + value[:300]
    host, colon, port = value[:300].rpartition(":")
    is_clients_port = colon and len(port) == _CLIENT_PORT_DIGITS and port.isdecimal() and "//" not in value
    return host if is_clients_port else value[:300]


def bounded(value: Any) -> Any:
    if isinstance(value, list):
        return ", ".join(str(item) for item in value[:50] if not isinstance(item, list | dict))[:MAX_QUOTE]
    return value[:MAX_QUOTE] if isinstance(value, str) else None if isinstance(value, dict) else value
