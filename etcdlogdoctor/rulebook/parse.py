"""Reads rules, advisories and harmless messages, and refuses what is wrong with them."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from etcdlogdoctor.diagnosis import RANK, Severity
from etcdlogdoctor.formats.record import Speaker
from etcdlogdoctor.rulebook.conditions import ALWAYS, Burst, Condition, leaves
from etcdlogdoctor.rulebook.document import Node
from etcdlogdoctor.rulebook.model import (
    DEFAULT_SPEAKERS,
    FINDING_NAMES,
    MEASURES,
    Clause,
    Example,
    HarmlessKind,
    Rule,
    Shows,
    Stage,
)
from etcdlogdoctor.rulebook.parse_steps import ProcedureNames, parse_step
from etcdlogdoctor.rulebook.phrases import MIN_ANCHOR, Phrase
from etcdlogdoctor.rulebook.texts import ALWAYS_KNOWN, Text

REQUIRED_KEYS = ("title", "severity", "match", "why", "fix", "examples")
OPTIONAL_KEYS = (
    "subject",
    "stops",
    "stage",
    "until",
    "quiet",
    "causes",
    "symptom",
    "ruled_out_by",
    "details",
    "unknown",
    "docs",
    "listed_as",
)
CLAUSE_KEYS = (
    "text",
    "with",
    "without",
    "when",
    "from",
    "subject",
    "as",
    "after",
    "fallback",
    "unexplained",
    "mutual",
    "stale",
    "measure",
    "shows",
)
_SIGNS_OF_A_STOP = ("crash-loop", "peer-unreachable", "endpoint-unreachable")
_SEVERITIES: tuple[Severity, ...] = get_args(Severity)


class Surroundings(Struct, frozen=True):
    """What a rule may refer to."""

    rule_ids: Collection[str]
    procedures: ProcedureNames


def parse_rule(rule_id: str, node: Node, surroundings: Surroundings) -> Rule:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", rule_id):
        node.fail(f"'{rule_id}' cannot be a rule id. Name it in lower-case letters, digits and hyphens.")
    fields = node.mapping(OPTIONAL_KEYS, REQUIRED_KEYS)
    subject = fields.many("subject", Node.text) or ("writer",)
    stops_member = bool(fields.one("stops", lambda item: item.choice(("member",), "thing to stop"), None))
    causes = fields.many("causes", lambda item: item.choice(surroundings.rule_ids, "rule"))
    if stops_member:
        causes += tuple(sign for sign in _SIGNS_OF_A_STOP if sign in surroundings.rule_ids and sign not in causes)
    rule = Rule(
        id=rule_id,
        area=node.path.parent.name,
        place=node.place,
        title=_alternatives(fields["title"]),
        severity=_severity(fields["severity"]),
        match=fields.many("match", lambda item: _clause(item, subject)),
        why=_alternatives(fields["why"]),
        fix=fields.many("fix", lambda item: parse_step(item, surroundings.procedures)),
        examples=fields.many("examples", _example),
        until=fields.many(
            "until", lambda item: _clause(item, ("cluster",) if subject == ("cluster",) else ("writer",))
        ),
        quiet=fields.one("quiet", Node.seconds, None),
        causes=causes,
        stops_member=stops_member,
        stage=fields.one("stage", lambda item: item.choice(get_args(Stage), "stage"), "serving"),
        ruled_out_by=fields.many("ruled_out_by", lambda item: item.choice(surroundings.rule_ids, "rule")),
        symptom=fields.one("symptom", Node.flag, False),
        details=fields.many("details", _text),
        unknown=fields.many("unknown", _text),
        docs=fields.one("docs", _link, None),
        listed_as=fields.one("listed_as", Node.text, None),
    )
    if {example.fires for example in rule.examples} != {True, False}:
        fields["examples"].fail("give at least one example that 'fires' and one near miss that stays 'silent'")
    _refuse_mistyped_names(rule, node)
    return rule


def advisory_nodes(document: Node) -> dict[str, Node]:
    return document.mapping((), ("as_of", "advisories"))["advisories"].mapping()


def parse_advisory(rule_id: str, node: Node, surroundings: Surroundings, document: Node) -> Rule:
    rule = parse_rule(rule_id, node, surroundings)
    if RANK[rule.severity[0][0]] > RANK["warning"]:
        node.fail("an advisory is at most a warning")
    return replace(rule, area="advisories", as_of=document.mapping()["as_of"].text())


def parse_harmless(node: Node) -> HarmlessKind:
    fields = node.mapping(("examples",), ("reason", "match"))
    return HarmlessKind(
        place=node.place,
        reason=fields["reason"].text().strip(),
        match=fields.many("match", lambda item: _clause(item, ())),
        examples=fields.many("examples", lambda item: _example(item, may_state=())),
    )


def _clause(node: Node, subject: tuple[str, ...], *, nested: bool = False) -> Clause:
    if not node.is_mapping:
        return Clause((_anchored_phrase(node),), subject=subject)
    fields = node.mapping([key for key in CLAUSE_KEYS if not (nested and key == "after")])
    clause = Clause(
        phrases=fields.many("text", _anchored_phrase),
        also=fields.many("with", lambda item: item.parsed(Phrase.parse)),
        without=fields.many("without", lambda item: item.parsed(Phrase.parse)),
        when=fields.one("when", Node.condition, ALWAYS),
        speakers=frozenset(
            fields.many("from", lambda item: item.choice(get_args(Speaker), "speaker")) or DEFAULT_SPEAKERS
        ),
        subject=fields.many("subject", Node.text) or subject,
        tag=fields.one("as", Node.text, ""),
        after=fields.one("after", lambda item: _clause(item, subject, nested=True), None),
        fallback=fields.one("fallback", Node.flag, False),
        unexplained=fields.one("unexplained", Node.flag, False),
        mutual=fields.one("mutual", Node.flag, False),
        stale=fields.one("stale", Node.seconds, 0.0),
        measure=fields.one("measure", lambda item: item.choice(MEASURES, "measure"), ""),
        shows=fields.one("shows", lambda item: item.choice(get_args(Shows), "thing to show"), None),
    )
    tested = list(leaves(clause.when))
    if clause.measure and clause.phrases:
        node.fail("a clause has either 'text' or 'measure'")
    if not (clause.measure or clause.phrases or any(leaf.name == "level" for leaf in tested)):
        node.fail("a clause needs 'text', 'measure', or a 'when' that tests 'level'")
    if any(isinstance(leaf, Burst) for leaf in tested):
        fields["when"].fail("a clause sees one record. Put 'N times within T' under 'severity'.")
    return clause


def _anchored_phrase(node: Node) -> Phrase:
    phrase = node.parsed(Phrase.parse)
    if len(phrase.anchor) < MIN_ANCHOR:
        node.fail(f"a phrase needs a literal of at least {MIN_ANCHOR} characters")
    return phrase


def _severity(node: Node) -> tuple[tuple[Severity, Condition], ...]:
    if not node.is_mapping:
        return ((node.choice(_SEVERITIES, "severity"), ALWAYS),)
    fields = node.mapping(_SEVERITIES) or node.fail("name at least one level")
    return tuple((level, fields[level].condition()) for level in reversed(_SEVERITIES) if level in fields)


def _text(node: Node) -> Text:
    if node.is_mapping and node.yaml.value and node.yaml.value[0][0].value in ("text", "when"):
        fields = node.mapping(("when",), ("text",))
        return Text.parse(fields["text"].text(), fields.one("when", Node.condition, ALWAYS))
    return Text.parse(node.text())


def _alternatives(node: Node) -> tuple[Text, ...]:
    texts = tuple(map(_text, node.items()))
    if texts[-1].when != ALWAYS:
        node.items()[-1].fail("the last alternative must have no 'when'")
    return texts


def _link(node: Node) -> str:
    return node.text() if node.text().startswith(("https://", "http://")) else node.fail("expected an https:// link")


def _example(node: Node, may_state: tuple[str, ...] = ("severity", "member", "resolved")) -> Example:
    fields = node.mapping(("fires", "silent", *may_state))
    if ("fires" in fields) == ("silent" in fields):
        node.fail("an example has either 'fires' or 'silent'")
    readers = {
        "severity": lambda item: item.choice(_SEVERITIES, "severity"),
        "member": lambda item: None if item.text() == "null" else item.text(),
        "resolved": Node.flag,
    }
    expected = {key: fields.one(key, read, None) for key, read in readers.items() if key in fields}
    return Example(node.place, (fields.get("fires") or fields["silent"]).text(), "fires" in fields, expected)


def _refuse_mistyped_names(rule: Rule, node: Node) -> None:
    """Any name may be a field, so only one that no example holds and that is close to a known name is refused."""
    captures = {name for clause in rule.match for phrase in (*clause.phrases, *clause.also) for name in phrase.names}
    known = FINDING_NAMES | ALWAYS_KNOWN | captures | {clause.tag for clause in rule.match}
    if any(clause.measure for clause in rule.match):
        return
    in_fix = {name for step in rule.fix if step.run for name in step.run.names}
    for name in sorted(rule.names - known - in_fix):
        close = get_close_matches(name, known, n=1, cutoff=0.8)
        if close and not any(name in example.log.replace(" ", "-") for example in rule.examples):
            node.fail(f"nothing gives a value to '{name}'. Did you mean '{close[0]}'?")
