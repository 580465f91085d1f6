"""The plans, with a button that copies each command."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from etcdlogdoctor.diagnosis import Diagnosis, Step
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.reports import wording
from etcdlogdoctor.reports.html.markup import Content, card, section, tag
from etcdlogdoctor.reports.plans import Plan, branches
from etcdlogdoctor.reports.shorthand import HOW_TO_USE, shortened
from etcdlogdoctor.reports.story import Story
from etcdlogdoctor.words import sentence

_NOT_TO_RUN = "These commands hold stand-ins. Put the real names and addresses back before you run them."
_BREAK = lazy(r"(?<=[,=])(?=.{12})")


def fixes(diagnosis: Diagnosis, story: Story) -> list[Element | None]:
    sections = [_fix(plan, diagnosis, story) for plan in story.plans]
    if step := diagnosis.next_evidence:
        command = _command(step.command, diagnosis.redacted) if step.command else None
        sections.insert(1, section("More evidence", card(tag("p", step.text), command)))
    return sections


def _fix(plan: Plan, diagnosis: Diagnosis, story: Story) -> Element | None:
    first = plan.findings[0]
    covered = (one for one in diagnosis.findings if one.planned_in == first.id and not one.same_as)
    content = card(
        tag("h3", "For: ", first.summary) if len(story.plans) > 1 else None,
        (tag("p", f"These steps also repair this: {sentence(one.summary)}") for one in covered),
        _plan(plan, diagnosis.redacted),
    )
    anchor = {"id": "fix"} if plan is story.plans[0] else {}
    return section(wording.fix_title(plan, diagnosis, story), content, **anchor)


def _plan(plan: Plan, is_redacted: bool) -> Iterator[Content]:
    definitions, steps = shortened(plan.steps)
    if is_redacted and any(step.command for step in steps):
        yield tag("p.caution", _NOT_TO_RUN)
    if definitions:
        yield tag("div.setup", tag("p", HOW_TO_USE), _command("\n".join(definitions), is_redacted))
    for heading, run in branches(steps):
        numbered = tag("ol.steps", (_step(number, step, is_redacted) for number, step in run))
        yield tag("div.branch", tag("h3", heading), numbered) if heading else numbered


def _step(number: int, step: Step, is_redacted: bool) -> Element:
    erases = wording.erases(step)
    return tag(
        "li.destructive" if step.destructive else "li",
        tag("p", (tag("strong.badge.critical", "DESTRUCTIVE"), " ") if step.destructive else None, step.text),
        erases and tag("p.erases", erases),
        _command(step.command, is_redacted) if step.command else None,
        value=number,
    )


def _command(command: str, is_redacted: bool) -> Element:
    """The script shows the button, which would do nothing without it."""
    words = (_word(piece) if piece.strip() else piece for piece in re.split(r"(\s+)", command.rstrip("\n")))
    button = None if is_redacted else tag("button", "Copy", type="button", hidden="")
    return tag("div.command", tag("pre", words, wrap=""), button)


def _word(word: str) -> Element:
    """A line ends between words. One that is longer than a line is parted at "=" or ",", never inside an address."""
    pieces = _BREAK.split(word)
    return tag("span", map(_word, pieces) if len(pieces) > 1 else word)
