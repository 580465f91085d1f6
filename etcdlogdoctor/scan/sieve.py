"""The shortcut: takes the routine lines out of a block, so that only the rest goes the plain way.

Routine are slow requests with no error, which are folded here, and other programs' lines that do not name etcd.
A block is sifted only when that cannot change the outcome; otherwise all of it goes the plain way.
"""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import compress, count
from operator import not_, sub
from typing import Any, NamedTuple

import orjson

from etcdlogdoctor.formats.headers import FOREIGN_START
from etcdlogdoctor.formats.prefixes import Peeler, Wrapper
from etcdlogdoctor.formats.record import UNSEARCHED_FIELDS, Record
from etcdlogdoctor.formats.speakers import speaker_of_fields
from etcdlogdoctor.formats.timestamps import ANY
from etcdlogdoctor.scan.facts import find_fact
from etcdlogdoctor.scan.latency import Kind, Meter, Sample, kind_of
from etcdlogdoctor.scan.matching import Matcher
from etcdlogdoctor.scan.scanner import CLOCK_SLACK
from etcdlogdoctor.sources import Block

_ROUTINE_FIELDS = UNSEARCHED_FIELDS | {"msg", "response type", "step_count"}
_ROUTINE_FIELDS |= {"request count", "request size", "response count", "response size"}
_ZEROS = bytes.maketrans(b"123456789", b"000000000")
_STAMP = re.compile(ANY.encode())
_FOREIGN_START = re.compile(FOREIGN_START.encode())
_HEAD = 160
_MAX_CACHED = 5000
_SIGNS = [b"etcd", b":2379", b'"msg', b'"level', b'"caller', b'"message', b" | ", b"raft2", b"\x1b", b"[0m"]


class Routine(NamedTuple):
    label: str
    meter: Meter
    records: int
    first: float
    last: float
    final: float  # the time of the label's last record, routine or not


class Sifted(NamedTuple):
    kept: list[tuple[int, bytes]]
    routine: list[Routine]
    last_line: int


class _Irregular(Exception):
    """The block has a line whose meaning depends on its neighbours."""


class _Lane:
    """The records of a block that share a label."""

    def __init__(self) -> None:
        self.times: list[float] = []
        self.samples: dict[Kind, list[Sample]] = {"apply": [], "call": [], "trace": []}


class Sieve:
    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self._signs = _SIGNS + [anchor.lower().encode() for anchor in matcher.foreign_anchors]
        self._kinds: dict[tuple[Any, ...], Kind | None] = {}
        self._foreign_heads: dict[bytes, bool] = {}

    def sift(self, source: str, block: Block) -> Sifted | None:
        try:
            return self._sift(source, block)
        except (_Irregular, ValueError, TypeError, KeyError, AttributeError, OverflowError):
            return None  # broken JSON, or a field of the wrong type

    def _sift(self, source: str, block: Block) -> Sifted:
        lines = block.data.split(b"\n")[:-1]
        kept: list[tuple[int, bytes]] = []
        lanes: dict[str, _Lane] = {}
        by_prefix: dict[bytes, _Lane] = {}
        stamps: dict[bytes, tuple[int, int]] = {}
        kinds, loads, read_time = self._kinds, orjson.loads, datetime.fromisoformat
        for number, line, start in self._records(block.first_line, lines, kept):
            prefix = line[:start]
            if start:
                shape = prefix.translate(_ZEROS)
                left, right = stamps.get(shape) or stamps.setdefault(shape, _stamp_span(prefix))
                prefix, line_text = prefix[:left] + prefix[right:], line[start:]
            else:
                line_text = line
            fields = loads(line_text)
            message = fields["msg"]
            moment = read_time(fields["ts"])
            key = (
                message[message.find("]") + 1 :],
                message[:6],
                fields["caller"],
                fields["level"],
                fields.get("response type"),
            )
            kind = kinds[key] if key in kinds else self._classify(key, fields)
            lane = by_prefix.get(prefix)
            if lane is None:  # the plain path sees the first line of each prefix, and learns from it
                lane = by_prefix[prefix] = lanes.setdefault(_label(line[:start]), _Lane())
                kind = None
            if moment.tzinfo is None:
                raise _Irregular
            time = moment.timestamp()
            if kind and _ROUTINE_FIELDS.issuperset(fields):
                lane.samples[kind].append((time, number, line_text, fields))
            else:
                kept.append((number, line))
                if speaker_of_fields(fields) != "etcd":
                    continue
            lane.times.append(time)
        kept.sort()
        routine = [folded for label, lane in lanes.items() if (folded := _fold(source, label, lane))]
        return Sifted(kept, routine, block.first_line + len(lines) - 1)

    def _records(
        self, first: int, lines: list[bytes], kept: list[tuple[int, bytes]]
    ) -> Iterator[tuple[int, bytes, int]]:
        """The lines that hold a zap record, and where it starts. Of the others, those that may matter are kept."""
        starts = [line.find(b'{"level":') + 1 for line in lines]
        if not all(starts):
            others = list(compress(lines, map(not_, starts)))
            numbers = list(compress(count(first), map(not_, starts)))
            text = b"\n".join(others)
            self._require_foreign(others)
            kept += [(numbers[at], others[at]) for at in self._signed_lines(text, others)]
        return ((number, line, start - 1) for number, line, start in compress(zip(count(first), lines, starts), starts))

    def _require_foreign(self, lines: list[bytes]) -> None:
        """Each must have another program's header. Lines that differ only in digits are alike in that."""
        heads = self._foreign_heads
        if len(heads) > _MAX_CACHED:
            heads.clear()
        header = _FOREIGN_START.search(lines[0][:_HEAD])
        width = min(header.start() + 64, _HEAD) if header else _HEAD
        shapes = b"\n".join([line[:width] for line in lines]).translate(_ZEROS).split(b"\n")
        for shape in set(shapes):
            if shape not in heads:
                heads[shape] = _is_foreign(shape)
            if not heads[shape] and not all(
                _is_foreign(line[:1000]) for line, own in zip(lines, shapes, strict=True) if own == shape
            ):
                raise _Irregular

    def _signed_lines(self, text: bytes, lines: list[bytes]) -> list[int]:
        lowered = text.lower()
        present = [sign for sign in self._signs if sign in lowered]
        if not present:
            return []
        return [at for at, line in enumerate(lowered.split(b"\n")) if any(sign in line for sign in present)]

    def _classify(self, key: tuple[Any, ...], fields: dict[str, Any]) -> Kind | None:
        record = Record(
            0, "", fields["msg"], "etcd", fields={name: fields[name] for name in fields.keys() & {"response type"}}
        )
        fact = find_fact(record)
        if fact and fact[0].boot_stage is not None:
            raise _Irregular  # a start begins a new run
        is_routine = (
            fields["level"] in ("warn", "info")
            and speaker_of_fields({"caller": fields["caller"]}) == "etcd"
            and not self._matcher.index.candidates(record.searchable())
        )
        if len(self._kinds) > _MAX_CACHED:
            self._kinds.clear()
        self._kinds[key] = kind_of(record.message) if is_routine else None
        return self._kinds[key]


def _stamp_span(prefix: bytes) -> tuple[int, int]:
    found = _STAMP.search(prefix)
    return found.span() if found else (0, 0)


def _peeled(line: bytes) -> tuple[str, Wrapper]:
    text, wrapper = Peeler().peel(line.decode(errors="replace"), Wrapper())
    if wrapper.partial:
        raise _Irregular
    return text, wrapper


def _label(prefix: bytes) -> str:
    rest, wrapper = _peeled(prefix + b'{"')
    if rest != '{"':
        raise _Irregular
    return wrapper.label


def _is_foreign(line: bytes) -> bool:
    return _FOREIGN_START.match(_peeled(line)[0].encode()) is not None


def _fold(source: str, label: str, lane: _Lane) -> Routine | None:
    if max(map(sub, lane.times, lane.times[1:]), default=0) > CLOCK_SLACK:
        raise _Irregular  # a jump back in time may be another member's log
    if not any(lane.samples.values()):
        return None
    meter = Meter()
    for kind, samples in lane.samples.items():
        if samples:
            meter.fold(source, kind, samples)
    return Routine(label, meter, sum(map(len, lane.samples.values())), min(lane.times), max(lane.times), lane.times[-1])
