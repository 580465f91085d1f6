"""The commands that read logs: analyze and timeline."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, Any, get_args

import typer
from msgspec.structs import replace

from etcdlogdoctor import reports
from etcdlogdoctor.analysis import Analysis
from etcdlogdoctor.cli import options
from etcdlogdoctor.cli.config import load_config
from etcdlogdoctor.cli.inputs import Inputs, inputs_of
from etcdlogdoctor.cli.options import ConfigFile, Jobs, Output, Paths, Redact, Rules, Since, Until, choice
from etcdlogdoctor.cli.output import complain, progress_bar, show, write_whole
from etcdlogdoctor.diagnosis import Diagnosis, FailOn, Skipped
from etcdlogdoctor.errors import DoctorError
from etcdlogdoctor.privacy import Redactor
from etcdlogdoctor.rulebook.load import load_rulebook
from etcdlogdoctor.verdict.policy import Ignore


class GateTripped(BaseException):
    """Ends the program with status 1, which nothing else may."""


def analyze(
    paths: Paths = None,
    format: Annotated[str, choice("--format", reports.FORMATS, "F", "The report's format")] = "text",
    output: Output = None,
    report: Annotated[
        list[str] | None, typer.Option(metavar="F:FILE", help="Also write format F to FILE. Repeatable.")
    ] = None,
    fail_on: Annotated[
        str | None, choice("--fail-on", get_args(FailOn), "LEVEL", "Exit 1 from this level, by default error")
    ] = None,
    include_resolved: Annotated[
        bool, typer.Option("--include-resolved", help="Resolved findings count for the gate too.")
    ] = False,
    ignore: Annotated[
        list[str] | None,
        typer.Option(
            metavar="RULE",
            help="Keep this rule's findings out of the gate. Repeatable.",
            autocompletion=options.rule_ids,
        ),
    ] = None,
    expect_members: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Exit 2 unless logs of N members were read.")
    ] = None,
    expect_spare: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Exit 2 unless N more members can fail with the quorum intact."),
    ] = None,
    rules: Rules = None,
    config: ConfigFile = None,
    since: Since = None,
    until: Until = None,
    platform: Annotated[str | None, options.platform_option("Give this platform's fixes")] = None,
    survivor: Annotated[
        str | None, typer.Option(metavar="MEMBER", help="Plan the restore from this member, by its name or id.")
    ] = None,
    follow: Annotated[bool, typer.Option("--follow", "-f", help="Report findings as they appear on a stream.")] = False,
    redact: Redact = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="Show all evidence, and why causes rank as they do.")
    ] = False,
    jobs: Jobs = None,
) -> None:
    """Diagnose logs. Exits 0 when all is well, 1 when a finding reaches --fail-on, 2 without a trustworthy verdict."""
    output = _file(output)
    files = [*map(options.parse_report, report or ()), *([(format, output)] if output else [])]
    if follow and (format not in ("text", "jsonl") or len(paths or ()) > 1):
        raise DoctorError(
            "--follow reads one stream and prints text or jsonl; --report writes other formats at the end"
        )
    if survivor == "":
        raise DoctorError("--survivor takes the name or the id of a member, and this one is empty")
    if follow and survivor:
        raise DoctorError("--survivor plans a restore from logs that are complete, so it does not go with --follow")
    flags = {
        "fail_on": fail_on,
        "include_resolved": include_resolved,
        "expect_members": expect_members,
        "expect_spare": expect_spare,
        "platform": platform,
        "survivor": survivor,
    }
    with _errors_redacted(redact):
        analysis = _analysis(config, rules, since, until, jobs, redact, ignore or [], flags)
        inputs = inputs_of(paths, [file for _, file in files])
        if follow:
            from etcdlogdoctor.cli.follow import follow_stream

            follow_stream(analysis, inputs, as_json=format == "jsonl")
        is_interrupted = not follow and not _read(analysis, inputs)

        diagnosis = analysis.diagnosis()
        try:
            for file_format, file in files:
                write_whole(file, reports.render(diagnosis, file_format, verbose=verbose))
        finally:  # a pipe cannot be read again, so a file that fails must not cost the report
            if output is None:
                _show_report(diagnosis, format, verbose=verbose, after_follow=follow)
    _finish(diagnosis, is_interrupted=is_interrupted, explain=output is not None or format != "text")
    if diagnosis.gate.exit_status == 1:
        raise GateTripped


def timeline(
    paths: Paths = None,
    format: Annotated[str, choice("--format", ("text", "json"), "F", "The format")] = "text",
    output: Output = None,
    rules: Rules = None,
    config: ConfigFile = None,
    since: Since = None,
    until: Until = None,
    redact: Redact = False,
    jobs: Jobs = None,
) -> None:
    """Show what happened, in order, across members."""
    from etcdlogdoctor.reports.timeline import print_timeline, timeline_json, timeline_text

    output = _file(output)
    with _errors_redacted(redact):
        analysis = _analysis(config, rules, since, until, jobs, redact, [], {"fail_on": "never"})
        is_interrupted = not _read(analysis, inputs_of(paths, [output] if output else []))
        diagnosis = analysis.diagnosis()
        if output:
            write_whole(output, timeline_json(diagnosis) if format == "json" else timeline_text(diagnosis))
        else:
            show(timeline_json(diagnosis) if format == "json" else partial(print_timeline, diagnosis))
    _finish(diagnosis, is_interrupted=is_interrupted, explain=output is not None or format != "text")


def _analysis(
    config_file: Path | None,
    rules: list[Path] | None,
    since: str | None,
    until: str | None,
    jobs: int | None,
    redact: bool,
    ignore: list[str],
    flags: dict[str, Any],
) -> Analysis:
    """Flags win over the configuration file; rules and ignores add to it."""
    config = load_config(config_file)
    policy = replace(
        config.policy,
        ignores=config.policy.ignores + tuple(map(Ignore, ignore)),
        since=options.parse_bound(since, "--since"),
        until=options.parse_bound(until, "--until"),
        **{name: value for name, value in flags.items() if value},
    )
    rulebook = load_rulebook([*config.rules, *(rules or ())])
    return Analysis(rulebook, policy, time.time(), jobs=jobs or _default_jobs(), redact=redact)


def _file(output: Path | None) -> Path | None:
    return None if str(output) == "-" else output


@contextmanager
def _errors_redacted(redact: bool) -> Iterator[None]:
    try:
        yield
    except DoctorError as error:
        raise DoctorError(Redactor().hide(str(error))) if redact else error from None


def _read(analysis: Analysis, inputs: Inputs) -> bool:
    """False when Ctrl-C cut the reading short."""
    try:
        with progress_bar(inputs.size) as progress:
            analysis.read(inputs.files, inputs.streams, progress)
    except KeyboardInterrupt:
        analysis.scan.outcomes.append(Skipped("the rest of the input", "interrupted by Ctrl-C", lost=True))
        return False
    return True


def _show_report(diagnosis: Diagnosis, format: str, *, verbose: bool, after_follow: bool) -> None:
    if format == "text":
        from etcdlogdoctor.reports.terminal import print_report

        show("\n" if after_follow else "")
        show(partial(print_report, diagnosis, verbose=verbose))
    elif after_follow:
        from etcdlogdoctor.reports.jsonl import report_line

        show(report_line(diagnosis))
    else:
        show(reports.render(diagnosis, format, verbose=verbose))


def _finish(diagnosis: Diagnosis, *, is_interrupted: bool, explain: bool) -> None:
    if is_interrupted:
        raise typer.Exit(130)
    if diagnosis.gate.exit_status == 2:
        if explain:
            lost = [f"{item.source}: {item.reason}" for item in diagnosis.input.skipped if item.lost]
            complain("\n".join([*diagnosis.gate.doubts, *lost[:5]]))
        raise typer.Exit(2)


def _default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, 8)
