"""Nominates the lines of a portion that need not be read one by one. It looks at nothing but the portion.

Other programs' lines that cannot count are dropped. Slow requests that no rule matches are folded. Records that only
repeat another are grouped. All else goes the plain way, and so does the first of each fold and group.
"""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from operator import itemgetter
from typing import NamedTuple, get_args

from etcdlogdoctor.formats.columns import Columns, as_data
from etcdlogdoctor.formats.sorting import columns_of
from etcdlogdoctor.scan import facts
from etcdlogdoctor.scan.chatter import Chatter
from etcdlogdoctor.scan.folding import folds_of, stretches_of
from etcdlogdoctor.scan.matching import Matcher
from etcdlogdoctor.scan.repeats import Alike, Repeats, alike_in, repeats_of, searched_columns
from etcdlogdoctor.scan.summarizer import Routine
from etcdlogdoctor.scan.summary import Phase
from etcdlogdoctor.scan.thinning import Portion
from etcdlogdoctor.scan.timings import Wording, by_wording
from etcdlogdoctor.sources.lines import decoded_lines

PLAIN = -1
MIN_LINES = 100  # in a portion; fewer are read sooner than sorted
_LIKELY_READ = 2  # rows of a group: its precedent, and another if that one changed the setting

Step = tuple[int, int, int]  # a line's number, its group or PLAIN, and its row there


class Sifted(NamedTuple):
    steps: list["array[int]"]  # as three columns, which take a fifth of the memory
    groups: list[Repeats | Routine]
    lines: dict[int, str]  # by number, those that are likely to be read

    def unusual(self) -> bytes:
        """Has every line that is neither another program's nor a record in a group."""
        return as_data(self.lines.values())

    def passed_over(self, numbers: Iterable[int]) -> set[int]:
        """Those of these lines that were taken for other programs'."""
        folded = (group.lines for group in self.groups if isinstance(group, Routine))
        return set(numbers).difference(self.steps[0], *folded)


class Sieve:
    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self.chatter = Chatter(matcher.foreign_anchors)

    def sift(self, source: str, program: str, portion: Portion, min_lines: int = MIN_LINES) -> Sifted:
        numbers, data = self.chatter.thinned(portion, program)
        lines = decoded_lines(data)
        found = columns_of(numbers, lines, data, program) if len(lines) >= min_lines else []
        steps: list[Step] = []
        groups: list[Repeats | Routine] = []
        left = set(numbers)
        for group, rows in self._groups(source, numbers, found):
            steps += zip(rows.values(), repeat(len(groups)), rows, strict=False)
            left.difference_update(rows.values(), group.lines if isinstance(group, Routine) else ())
            groups.append(group)
        steps += zip(left, repeat(PLAIN), repeat(0), strict=False)
        steps.sort(key=itemgetter(0))
        likely = [number for number, _, row in steps if row < _LIKELY_READ]
        columns = [array("q", column) for column in zip(*steps, strict=True)]
        return Sifted(columns, groups, {number: lines[bisect_left(numbers, number)] for number in likely})

    def _groups(
        self, source: str, numbers: Sequence[int], found: list[Columns]
    ) -> Iterator[tuple[Repeats | Routine, dict[int, int]]]:
        """Each with the lines that are steps of it, by row."""
        routine: list[tuple[Columns, Wording]] = []
        others: list[Alike] = []
        for columns, wording in chain.from_iterable(map(by_wording, found)):
            slow, rest = self._sort(columns, wording)
            routine += [(slow, wording)] if slow and wording else []
            others += rest

        is_all_sorted = sum(len(columns.lines) for columns in found) == len(numbers)
        unsorted = set() if is_all_sorted else set(numbers).difference(*(columns.lines for columns in found))
        # A line that is in no columns may be the rest of the one before it, and so may the next portion's first.
        plain = {number - 1 for number in unsorted} | {numbers[-1]}
        plain.update(*map(_widest_so_far, found))
        for repeats in filter(None, map(repeats_of, others)):
            yield repeats, {row: number for row, number in enumerate(repeats.lines) if number not in plain}

        if any(wording == "text" for _, wording in routine):  # its times have no zone, and these may tell another
            unsorted.update(*(columns.lines for columns in found if columns.sample.fields))
        stretches = list(stretches_of(numbers, found, others, unsorted)) if routine else []
        for slow, wording in routine:
            yield from ((fold, {0: first}) for first, fold in folds_of(source, slow, wording, stretches, plain))

    def _sort(self, columns: Columns, wording: Wording | None) -> tuple[Columns | None, list[Alike]]:
        """The slow requests that no rule matches, and the other records."""
        sample = columns.sample
        if not (wording and sample.level in ("info", "warn") and facts.TELLING_FIELDS.isdisjoint(sample.fields)):
            return None, list(alike_in(columns, self._matcher, is_timing=wording is not None))
        nominated = sorted(set().union(*map(self._matcher.index.may_hold, searched_columns(columns))))
        alike = alike_in(columns.rows(nominated), self._matcher, is_timing=True) if nominated else ()
        if matched := [own for own in alike if self._may_match(own.columns)]:
            lines = {line for own in matched for line in own.columns.lines}
            columns = columns.rows([row for row, line in enumerate(columns.lines) if line not in lines])
        return columns, matched

    def _may_match(self, alike: Columns) -> bool:
        record = alike.record(0)
        return any(self._matcher.matches(record, record.searchable(), phase) for phase in get_args(Phase))


def _widest_so_far(columns: Columns) -> Iterator[int]:
    """The reader must see these text lines, to know at which width others may have been wrapped."""
    widths = [] if columns.sample.fields else list(map(len, columns.raws))
    while widths:
        del widths[widths.index(max(widths)) :]
        yield columns.lines[len(widths)]
