"""The runs of all logs, in one order that does not depend on the order of the files, and each once."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from etcdlogdoctor.model.addresses import own_urls
from etcdlogdoctor.model.outputs import runs_for_outputs
from etcdlogdoctor.model.times import BEGINNING
from etcdlogdoctor.scan.summary import Key, Run, Stream, Summary
from etcdlogdoctor.sources.collection import collected


class MemberRun(Struct, eq=False):
    """A run, and where it was found."""

    summary: Summary
    stream: Stream
    run: Run  # once clocks are aligned, a copy on the cluster's clock
    previous: "MemberRun | None" = None  # in the same stream

    @property
    def names(self) -> list[str]:
        """The hosts and pods that its path and its prefix name, outermost first."""
        origin = [self.summary.origin] if self.summary.origin and self.summary.program else []
        return origin + self.stream.label.split()

    @property
    def node(self) -> str | None:
        """The node on which `collect` found it."""
        taken = collected(self.summary.source)
        return taken.node if taken else None

    @property
    def place(self) -> tuple[str, str]:
        """What the logs of one member share."""
        return ("", " ".join(self.names)) if self.names else (self.summary.origin or self.summary.source, "")

    @property
    def is_mixed(self) -> bool:
        """Other members wrote in between, so only what is signed is surely this member's."""
        return self.stream.is_mixed


def runs_of(summaries: Iterable[Summary]) -> tuple[list[MemberRun], set[str]]:
    """The runs, and the sources of those that were left out as copies."""
    every: list[MemberRun] = []
    in_order = sorted(summaries, key=lambda summary: summary.source)
    with_state = [summary for summary in in_order if summary.collected or summary.outputs]
    for summary in in_order:
        for stream in summary.streams.values():
            previous = None
            for run in stream.runs:
                if run.records or run.others:
                    previous = MemberRun(summary, stream, _as_reader(run) if run.is_throwaway else run, previous)
                    every.append(previous)
        every += [MemberRun(summary, Stream("", "", [run]), run) for run in runs_for_outputs(summary, with_state)]
    copies = _copies(every)
    return [run for run in every if run not in copies], {copy.summary.source for copy in copies}


def _as_reader(run: Run) -> Run:
    """A throw-away etcd is no member: its cluster of one and its addresses are made up. Only its crashes count."""
    hits = {key: [one for one in episodes if one.fatal or not one.by_etcd] for key, episodes in run.hits.items()}
    return replace(
        run,
        id=None,
        cluster_id=None,
        phase="",
        settings={name: value for name, value in run.settings.items() if name in ("name", "version")},
        hits={key: episodes for key, episodes in hits.items() if episodes},
        recoveries={},
        events=[event for event in run.events if event.kind == "crash"],
        commits=[],
        memberships=[],
        peer_urls={},
        named_urls={},
        unexplained=Counter(),
    )


def _copies(every: list[MemberRun]) -> set[MemberRun]:
    copies: set[MemberRun] = set()
    originals: dict[object, list[MemberRun]] = {}
    for found in sorted(every, key=lambda found: -found.run.records - found.run.others):
        if found.run.opening:
            alike = originals.setdefault(found.run.opening, [])
            if any(_holds(original, found) for original in alike):
                copies.add(found)
            else:
                alike.append(found)
    return copies


def _holds(original: MemberRun, copy: MemberRun) -> bool:
    """Whether a run that opens with the same record is the same run."""
    one, other = original.run, copy.run
    # The same words in the same microsecond are no coincidence, whatever the prefix says.
    is_exact = any(time is not None and not time.is_integer() for time in (one.any_first, other.last))
    marks: list[tuple[object, object]] = [(one.id, other.id), (one.name, other.name), (own_urls(one), own_urls(other))]
    if not (is_exact and other.id):
        marks.append((original.names[-1:], copy.names[-1:]))
    if any(a and b and a != b for a, b in marks):
        return False
    if is_exact and (one.id or one.name):
        return _hit_counts(other) <= _hit_counts(one) and (other.last or BEGINNING) <= (one.last or BEGINNING)
    is_twin = (one.records, one.others, one.last) == (other.records, other.others, other.last)
    return is_twin and _hit_counts(one) == _hit_counts(other) and (is_exact or original.stream is not copy.stream)


def _hit_counts(run: Run) -> Counter[Key]:
    return Counter({key: sum(episode.count for episode in episodes) for key, episodes in run.hits.items()})
