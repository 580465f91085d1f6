"""What was read, what was not, and what no rule explains."""

from collections import Counter
from collections.abc import Iterator, Sequence

from etcdlogdoctor.diagnosis import Harmless, Input, Skipped, SourceRead, Unexplained
from etcdlogdoctor.reasoning.passages import Passage
from etcdlogdoctor.reasoning.times import moment
from etcdlogdoctor.scan.episodes import earliest, latest
from etcdlogdoctor.scan.summary import Outcome, Summary

_DEFAULT_TAILS = {
    10: "kubectl logs -l and journalctl -f give only the last 10 lines unless asked for more (--tail=-1, -n all)",
    30: "logcli gives only 30 lines unless --limit is raised",
}
_LEVELS = ("panic", "fatal", "error", "warn")
_MAX_UNEXPLAINED = 200


def input_of(outcomes: Sequence[Outcome], passages: Sequence[Passage], copies: set[str]) -> Input:
    summaries = sorted(
        (outcome for outcome in outcomes if isinstance(outcome, Summary)), key=lambda summary: summary.source
    )
    records: Counter[str] = Counter()
    for passage in passages:
        records[passage.summary.source] += passage.run.records + passage.run.others
    skipped = [outcome for outcome in outcomes if isinstance(outcome, Skipped)]
    skipped += [Skipped(summary.source, loss, lost=True) for summary in summaries for loss in summary.losses]
    skipped += [Skipped(source, "it repeats records that were read elsewhere", lost=False) for source in copies]
    runs = [passage.run for passage in passages]
    return Input(
        complete=not any(item.lost for item in skipped),
        records=records.total(),
        first=moment(earliest(*(run.any_first for run in runs))),
        last=moment(latest(*(run.any_last for run in runs))),
        skipped=tuple(sorted(skipped, key=lambda item: (item.source, item.reason))),
        sources=tuple(SourceRead(summary.source, summary.lines, records[summary.source]) for summary in summaries),
        notes=tuple(
            sorted({*(note for summary in summaries for note in summary.notes), *_signs_of_gaps(summaries, passages)})
        ),
    )


def _signs_of_gaps(summaries: Sequence[Summary], passages: Sequence[Passage]) -> Iterator[str]:
    if passages and not any(passage.run.records for passage in passages):
        yield "No record is from etcd itself: its own log would say more."
    for summary in summaries:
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


def unexplained_of(passages: Sequence[Passage]) -> tuple[Unexplained, ...]:
    counts: Counter[tuple[str, str]] = Counter()
    for passage in passages:
        counts.update(passage.run.unexplained)
    ordered = sorted(counts.items(), key=lambda item: (_LEVELS.index(item[0][0]), -item[1], item[0][1]))
    shown = [Unexplained(level, message, count) for (level, message), count in ordered[:_MAX_UNEXPLAINED]]
    rest = ordered[_MAX_UNEXPLAINED:]
    return tuple(
        shown + ([Unexplained(rest[0][0][0], "(further messages)", sum(count for _, count in rest))] if rest else [])
    )


def harmless_of(passages: Sequence[Passage]) -> tuple[Harmless, ...]:
    counts: Counter[tuple[str, str]] = Counter()
    for passage in passages:
        counts.update(passage.run.harmless)
    return tuple(Harmless(*key, count) for key, count in sorted(counts.items(), key=lambda item: (-item[1], item[0])))
