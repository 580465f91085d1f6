"""What was read, what was not, and what no rule explains."""

from collections import Counter
from collections.abc import Iterator, Sequence

from etcdlogdoctor.diagnosis import Harmless, Input, Skipped, SourceRead, Unexplained
from etcdlogdoctor.model.runs import MemberRun
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.programs import is_etcd_program
from etcdlogdoctor.scan.episodes import earliest, latest
from etcdlogdoctor.scan.summary import Outcome, Summary
from etcdlogdoctor.verdict.times import moment

_DEFAULT_TAILS = {
    10: "kubectl logs -l and journalctl -f give only the last 10 lines unless asked for more (--tail=-1, -n all)",
    30: "logcli gives only 30 lines unless --limit is raised",
}
_STATUS_LINES = 10  # systemctl status shows this many, cut to the terminal's width
_REFUSAL_LINES = 10  # kubectl may repeat its error
_NAMED_AS_A_LOG = lazy(r"\.log$|etcd[^/]*\.txt$|^(?:stdin|stream-?\d*)$")
_UNCUT = "Collect it again into a file or a pipe, as with: journalctl -u etcd --all --no-pager > etcd.log"
_FROM_THE_NODE = "Fetch it again, or take it from its node, with crictl logs or journalctl or from /var/log/pods"
_COLLECT = (
    "etcd's own log is needed. Collect it with: kubectl -n kube-system logs -l component=etcd --prefix --tail=-1, "
    "or on a node: journalctl -u etcd --all --no-pager"
)
_MAX_EMPTY = 3  # named in the note
_LEVELS = ("panic", "fatal", "error", "warn")
_MAX_UNEXPLAINED = 200


def input_of(outcomes: Sequence[Outcome], runs: Sequence[MemberRun], copies: set[str]) -> Input:
    summaries = sorted(
        (outcome for outcome in outcomes if isinstance(outcome, Summary)), key=lambda summary: summary.source
    )
    records: Counter[str] = Counter()
    for found in runs:
        records[found.summary.source] += found.run.records + found.run.others
    skipped = [outcome for outcome in outcomes if isinstance(outcome, Skipped)]
    skipped += [Skipped(summary.source, loss, lost=True) for summary in summaries for loss in summary.losses]
    skipped += [*_cut_off(summaries), *_unfetched(summaries)]
    skipped += [Skipped(source, "it repeats records that were read elsewhere", lost=False) for source in copies]
    return Input(
        complete=not any(item.lost for item in skipped),
        records=records.total(),
        first=moment(earliest(*(found.run.any_first for found in runs))),
        last=moment(latest(*(found.run.any_last for found in runs))),
        skipped=tuple(sorted(skipped, key=lambda item: (item.source, item.reason))),
        sources=tuple(SourceRead(summary.source, summary.lines, records[summary.source]) for summary in summaries),
        notes=tuple(
            sorted({*(note for summary in summaries for note in summary.notes), *_signs_of_gaps(summaries, runs)})
        ),
    )


def _etcd_records(summary: Summary) -> int:
    return sum(run.records for stream in summary.streams.values() for run in stream.runs)


def _records(summary: Summary) -> int:
    return sum(run.records + run.others for stream in summary.streams.values() for run in stream.runs)


def _cut_off(summaries: Sequence[Summary]) -> Iterator[Skipped]:
    """No rule can fire on half a message. A few cut lines do no harm, unless they are warnings that may tell more."""
    is_mostly_cut = 2 * sum(summary.gaps.cut_off for summary in summaries) > sum(map(_records, summaries))
    for summary in summaries:
        cut = summary.gaps.cut_off
        is_a_members_log = _etcd_records(summary) > _STATUS_LINES
        is_only_its_end = cut == 1 and summary.lines > 1
        # An excerpt may end anywhere. But a few lines may have been quoted for the very warning that lost its words.
        if is_only_its_end and (is_a_members_log or not summary.gaps.lost_words):
            continue
        if not is_only_its_end and 2 * cut > _records(summary) and (is_mostly_cut or is_a_members_log):
            reason = f"most of its messages are cut off, as by a pager or by systemctl status. {_UNCUT}"
            yield Skipped(summary.source, reason, lost=True)
        elif (is_a_members_log or len(summaries) == 1) and _hides_a_warning(summary):
            reason = f"a warning of etcd's is cut off, as by a pager, and no rule knows the part that is left. {_UNCUT}"
            yield Skipped(summary.source, reason, lost=True)


def _hides_a_warning(summary: Summary) -> bool:
    beginnings = tuple(summary.gaps.cut_warnings)
    runs = (run for stream in summary.streams.values() for run in stream.runs)
    return any(message.startswith(beginnings) for run in runs for _, message in run.unexplained)


def _unfetched(summaries: Sequence[Summary]) -> Iterator[Skipped]:
    """An error in place of a member's log is a loss, unless another attempt or another file gave that log."""
    fetched = {
        name
        for summary in summaries
        for stream in summary.streams.values()
        if any(run.records for run in stream.runs)
        for name in (summary.origin, *stream.label.split())
    }
    for summary in summaries:
        errors = dict(summary.gaps.unfetched)
        holds_nothing_else = summary.lines <= _REFUSAL_LINES and not _etcd_records(summary)
        if summary.gaps.refusal and holds_nothing_else and _NAMED_AS_A_LOG.search(summary.source):
            errors.setdefault("", summary.gaps.refusal)
        if (error := summary.gaps.broken_stream) and _etcd_records(summary):
            yield Skipped(summary.source, f"its end could not be fetched ({error}). {_FROM_THE_NODE}", lost=True)
        for pod, error in errors.items():
            name = pod or summary.origin or summary.source
            reason = f"the log{f' of {pod}' if pod else ''} could not be fetched ({error}). {_FROM_THE_NODE}"
            yield Skipped(summary.source, reason, lost=name not in fetched)


def _empty_logs(summaries: Sequence[Summary]) -> list[str]:
    """Not those beside a log of the same pod: one that never restarted has an empty previous log."""
    origins = {summary.origin for summary in summaries if summary.origin and not summary.gaps.is_blank}
    return [
        summary.source
        for summary in summaries
        if summary.gaps.is_blank
        and summary.origin not in origins
        and (is_etcd_program(summary.program) if summary.program else _NAMED_AS_A_LOG.search(summary.source))
    ]


def _signs_of_gaps(summaries: Sequence[Summary], runs: Sequence[MemberRun]) -> Iterator[str]:
    if not any(summary.is_about_etcd for summary in summaries):
        if any(summary.lines for summary in summaries):
            yield _COLLECT
        return
    if not any(found.run.records or (found.run.output and found.run.others) for found in runs):
        yield "No record is from etcd itself: its own log would say more."
    if empty := _empty_logs(summaries):
        others = f" and {len(empty) - _MAX_EMPTY} more" if len(empty) > _MAX_EMPTY else ""
        yield f"Nothing is in {', '.join(empty[:_MAX_EMPTY])}{others}. If a member's log is missing, collect it again."
    for summary in summaries:
        if summary.gaps.broken_off and 2 * summary.gaps.cut_off <= _etcd_records(summary):
            yield f"{summary.source}: {summary.gaps.cut_off} of etcd's messages are cut off, so a rule may miss them."
        if summary.gaps.was_wrapped:
            yield f"{summary.source}: wrapped lines were joined again. Where a break was missed, a rule may miss too."
        if summary.gaps.suppressed:
            yield f"{summary.source}: journald dropped {summary.gaps.suppressed:,} messages at its rate limit."
        counts = [sum(run.records for run in stream.runs) for stream in summary.streams.values()]
        counts = [count for count in counts if count]
        is_several_tails = (
            len(counts) == 1
            and counts[0] in (20, 30, 50)
            and any(len(stream.runs) > 1 for stream in summary.streams.values())
        )
        if is_several_tails or (counts and set(counts) == {10}):
            yield f"The log may be partial: {_DEFAULT_TAILS[10]}."
        elif sum(counts) == summary.lines == 30:
            yield f"The log may be partial: {_DEFAULT_TAILS[30]}."
        if any(stream.is_mixed for stream in summary.streams.values()):
            yield (
                "Several members' lines are mixed with no prefix, so those that do not name their writer have no "
                "member. kubectl logs --prefix tells them apart."
            )


def unexplained_of(runs: Sequence[MemberRun]) -> tuple[Unexplained, ...]:
    counts: Counter[tuple[str, str]] = Counter()
    for found in runs:
        counts.update(found.run.unexplained)
    ordered = sorted(counts.items(), key=lambda item: (_LEVELS.index(item[0][0]), -item[1], item[0][1]))
    shown = [Unexplained(level, message, count) for (level, message), count in ordered[:_MAX_UNEXPLAINED]]
    rest = ordered[_MAX_UNEXPLAINED:]
    return tuple(
        shown + ([Unexplained(rest[0][0][0], "(further messages)", sum(count for _, count in rest))] if rest else [])
    )


def harmless_of(runs: Sequence[MemberRun]) -> tuple[Harmless, ...]:
    counts: Counter[tuple[str, str]] = Counter()
    for found in runs:
        counts.update(found.run.harmless)
    return tuple(Harmless(*key, count) for key, count in sorted(counts.items(), key=lambda item: (-item[1], item[0])))
