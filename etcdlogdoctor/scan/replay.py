"""Does what one record did to the summary again, for the records that are like it."""

from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import Any, NamedTuple

from etcdlogdoctor.formats.gaps import Gaps
from etcdlogdoctor.formats.record import brief_of
from etcdlogdoctor.privacy.secrets import hide_whole_secrets
from etcdlogdoctor.scan import facts
from etcdlogdoctor.scan.matching import ValueKey
from etcdlogdoctor.scan.recorder import bounded
from etcdlogdoctor.scan.repeats import MIN_ALIKE, Alike
from etcdlogdoctor.scan.summarizer import Precedent, Summarizer
from etcdlogdoctor.scan.timings import Timing, may_be_timing, timings_in, wording_of


class Repeats(NamedTuple):
    """All in which alike records differ, as columns."""

    lines: Sequence[int]
    times: Sequence[float]  # as written
    raws: Sequence[str]
    briefs: Sequence[str]
    timings: Sequence[Timing | None]
    values: Mapping[ValueKey, Sequence[Any]]


class Replay:
    def __init__(self, repeats: Repeats, row: int, precedent: Precedent) -> None:
        """The precedent is of that row."""
        self._repeats, self._precedent = repeats, precedent
        self._shift = (precedent.record.time or 0) - repeats.times[row]
        self._is_text = not precedent.record.fields
        self._values = [dict(hit.values) for hit in precedent.effect.hits]
        self._differing = [
            (values, name, column)
            for hit, values in zip(precedent.effect.hits, self._values, strict=True)
            for name in hit.rule.names
            if repeats.values and (column := repeats.values.get(hit.match.key_of(name)))
        ]

    def add(self, row: int, summarizer: Summarizer, gaps: Gaps) -> bool:
        """False if the record must go the plain way after all."""
        lines, times, raws, briefs, timings, _ = self._repeats
        for values, name, column in self._differing:
            values[name] = column[row]
        time, raw = times[row] + self._shift, raws[row]
        is_added = summarizer.repeat(self._precedent, lines[row], time, raw, briefs[row], timings[row], self._values)
        if is_added and self._is_text:
            gaps.watch_width(raw)
        return is_added


def repeats_of(alike: Alike) -> Repeats | None:
    """None if they are too few, teach a fact, or hold a secret that the reader must hide."""
    _, lines, raws, messages, times, fields = alike.columns
    if len(lines) < MIN_ALIKE or facts.find_fact(alike.columns.record(0)):
        return None
    if hide_whole_secrets(joined := "\n".join(raws)) != joined:
        return None
    timings: list[Timing | None] = [None] * len(lines)
    if may_be_timing(alike.columns.sample) and (wording := wording_of(messages[0])):
        kind, durations, extras = timings_in(wording, messages, fields)
        timings = list(zip(repeat(kind), durations, extras))
    errors, errs = (fields.get(name, repeat(None)) for name in ("error", "err"))
    briefs = list(map(brief_of, messages, errors, errs))
    values = {key: list(map(bounded, column)) for key, column in alike.values.items()}
    return Repeats(lines, times, raws, briefs, timings, values)
