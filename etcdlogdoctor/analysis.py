"""From inputs to a diagnosis that is fit to show. The command line and Python callers both come through here."""

import os
import time
from collections.abc import Iterable, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from io import BytesIO, TextIOBase
from pathlib import Path
from typing import IO, Any, BinaryIO, cast, get_args

from msgspec import structs

from etcdlogdoctor.diagnosis import Diagnosis, Evidence, FailOn, Finding, Platform, Skipped
from etcdlogdoctor.errors import DoctorError, suggestion
from etcdlogdoctor.privacy import Redactor, without_secrets
from etcdlogdoctor.rulebook.load import load_rulebook
from etcdlogdoctor.rulebook.model import Rulebook
from etcdlogdoctor.rulebook.platforms import platform_named
from etcdlogdoctor.scan.scanning import Progress, Scan
from etcdlogdoctor.scan.summary import Outcome
from etcdlogdoctor.sources import File, discover, open_stream
from etcdlogdoctor.units import Seconds
from etcdlogdoctor.verdict.diagnose import diagnose
from etcdlogdoctor.verdict.plans import UnknownSurvivorError
from etcdlogdoctor.verdict.policy import Bound, Ignore, Policy

Source = str | os.PathLike[str] | bytes | IO[Any]

_MAX_EVIDENCE_TEXT = 600
_MAX_EVIDENCE_MESSAGE = 300


def analyze(
    *sources: Source | Sequence[Source],
    rules: Iterable[str | os.PathLike[str]] = (),
    fail_on: FailOn = "error",
    include_resolved: bool = False,
    ignore: Iterable[str] = (),
    expect_members: int | None = None,
    platform: Platform | None = None,
    since: Bound = None,
    until: Bound = None,
    redact: bool = False,
    jobs: int = 1,
    expect_spare: int | None = None,
    survivor: str | None = None,
) -> Diagnosis:
    """Diagnose logs. A source is a path, the log's bytes, or an open stream. Raises DoctorError on bad arguments."""
    if fail_on not in get_args(FailOn):
        raise DoctorError(f"unknown value '{fail_on}'. {suggestion(str(fail_on), get_args(FailOn))}")
    if not sources:
        raise DoctorError("no source was given: pass a path, the log's bytes or an open stream")
    ignores = tuple(map(Ignore, [ignore] if isinstance(ignore, str) else ignore))
    policy = Policy(fail_on, include_resolved, ignores, {}, expect_members, platform, _zoned(since), _zoned(until))
    policy = structs.replace(policy, expect_spare=expect_spare, survivor=survivor)
    rulebook = load_rulebook(map(Path, [rules] if isinstance(rules, str | os.PathLike) else rules))
    analysis = Analysis(rulebook, policy, time.time(), jobs=jobs, redact=redact)
    flat = [item for source in sources for item in (source if isinstance(source, list | tuple) else [source])]
    if any(isinstance(source, str) and ("\n" in source or not source) for source in flat):
        raise DoctorError("a string is taken as a path; pass the text of a log as bytes")
    files = discover([Path(source) for source in flat if isinstance(source, str | os.PathLike)])
    streams = [_binary(source) for source in flat if not isinstance(source, str | os.PathLike)]
    analysis.read(
        files, {f"stream-{at}" if len(streams) > 1 else "stream": stream for at, stream in enumerate(streams, 1)}
    )
    return analysis.diagnosis()


class Analysis:
    def __init__(self, rulebook: Rulebook, policy: Policy, now: float, *, jobs: int = 1, redact: bool = False) -> None:
        for rule_id in (*(ignore.rule for ignore in policy.ignores), *policy.severities):
            rulebook.rule(rule_id)
        if policy.platform is not None:
            platform_named(policy.platform, rulebook.platforms)
        if _is_after(policy.since, policy.until):
            raise DoctorError("--since lies after --until, so nothing could be found between them")
        self.scan = Scan(rulebook, now, jobs)
        self.now = now
        self._rulebook, self._policy = rulebook, policy
        self._redactor = Redactor() if redact else None

    def read(
        self, files: Sequence[File | Skipped], streams: dict[str, BinaryIO], progress: Progress | None = None
    ) -> None:
        self.scan.outcomes += [file for file in files if isinstance(file, Skipped)]
        with closing(self.scan):
            self.scan.files([file for file in files if isinstance(file, File)], progress)
            for name, stream in streams.items():
                self.scan.read(open_stream(stream, name, progress))

    def diagnosis(self, *unfinished: Outcome) -> Diagnosis:
        try:
            diagnosis = without_secrets(diagnose([*self.scan.outcomes, *unfinished], self._rulebook, self._policy))
        except UnknownSurvivorError:
            if not self._redactor:
                raise
            raise DoctorError(
                "--survivor: cannot restore from that member. Give its real name or its id, or leave out --redact to "
                "see the choices"
            ) from None
        if note := _window_note(self._policy, diagnosis):
            diagnosis = replace(diagnosis, input=replace(diagnosis.input, notes=(note, *diagnosis.input.notes)))
        return _clipped(self._redactor.apply(diagnosis) if self._redactor else diagnosis)


def _is_after(since: Bound, until: Bound) -> bool:
    if isinstance(since, timedelta) and isinstance(until, timedelta):
        return since < until
    return isinstance(since, datetime) and isinstance(until, datetime) and since > until


def _window_note(policy: Policy, diagnosis: Diagnosis) -> str | None:
    """A report that leaves findings out says so."""
    ends = [
        f"{word} {Seconds(bound.total_seconds())} before the log ends"
        if isinstance(bound, timedelta)
        else f"{word} {bound.isoformat().replace('+00:00', 'Z')}"
        for word, bound in (("from", policy.since), ("until", policy.until))
        if bound is not None
    ]
    if not ends:
        return None
    first, last = diagnosis.input.first, diagnosis.input.last
    misses = first and last and not policy.window(last.timestamp()).touches(first.timestamp(), last.timestamp())
    return (
        f"Only what was active {' '.join(ends)} is shown{', and the log does not cover that time' if misses else ''}."
    )


def _clipped(diagnosis: Diagnosis) -> Diagnosis:
    """Done last, since a secret or a name that is cut in half would not be recognised."""

    def clip(text: str, length: int, end: int = 0) -> str:
        return text if len(text) <= length else f"{text[: length - end - 1]}…{text[len(text) - end :]}"

    def clipped(item: Evidence) -> Evidence:
        # Go ends an error with its cause, so a message keeps its end.
        message = clip(item.message, _MAX_EVIDENCE_MESSAGE, _MAX_EVIDENCE_MESSAGE // 2)
        text = clip(item.text, _MAX_EVIDENCE_TEXT)
        return item if (text, message) == (item.text, item.message) else replace(item, text=text, message=message)

    def with_clipped(finding: Finding) -> Finding:
        evidence = tuple(map(clipped, finding.evidence))
        return finding if evidence == finding.evidence else replace(finding, evidence=evidence)

    return replace(diagnosis, findings=tuple(map(with_clipped, diagnosis.findings)))


def _binary(source: Any) -> BinaryIO:
    if isinstance(source, bytes | bytearray):
        return BytesIO(source)
    if isinstance(source, TextIOBase):
        return getattr(source, "buffer", None) or BytesIO(source.read().encode(errors="replace"))
    if not hasattr(source, "read"):
        raise DoctorError(f"a source is a path, bytes or an open stream, not {type(source).__name__}")
    return cast(BinaryIO, source)


def _zoned(bound: Bound) -> Bound:
    if not isinstance(bound, datetime | timedelta | None):
        raise DoctorError(f"since and until take a datetime or a timedelta, not {type(bound).__name__}")
    return bound.replace(tzinfo=UTC) if isinstance(bound, datetime) and bound.tzinfo is None else bound
