"""Recognises the platform by the signs that the platforms' files list."""

from collections import Counter
from collections.abc import Mapping

from ahocorasick_rs import AhoCorasick

from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.rulebook.platforms import GENERIC, Platform

_HEAD = 40  # a start script's own header is no part of the message
_LISTS = frozenset({"args", "advertise-peer-urls", "initial-advertise-peer-urls", "remote-peer-urls"})
NEARBY_LINES = 500
_NEARBY_BYTES = 1000
_MAY_QUOTE_KEYS = lazy(rb"etcd|caller|/registry/")  # users choose the names of keys
_MAX_CARRIERS = 256


class Detector:
    """`signs` reads one record, and `choose` takes the counts of what it gave."""

    def __init__(self, platforms: Mapping[str, Platform]) -> None:
        self._platforms = platforms
        signs = [(sign, _key(name, sign.weight)) for name, platform in platforms.items() for sign in platform.signs]
        self._worded = [key for sign, key in signs if sign.text]
        self.texts = [sign.text for sign, _ in signs if sign.text]
        self._search = AhoCorasick(self.texts)
        self._carried = [(sign, key) for sign, key in signs if not sign.text]
        self._by_carrier: dict[tuple[str, str], set[str]] = {}

    def signs(self, record: Record, text: str) -> set[str]:
        head = record.raw[:_HEAD] if record.speaker == "supervisor" else ""
        lists = [value for name, value in record.fields.items() if name in _LISTS]
        text = f"{record.label} {head}{lists or ''}".encode(errors="replace").decode() + text
        return self._in(text) | self._of_carrier(record.program, record.via)

    def _of_carrier(self, program: str, prefix: str) -> set[str]:
        if (program, prefix) not in self._by_carrier:
            if len(self._by_carrier) >= _MAX_CARRIERS:
                self._by_carrier.clear()
            self._by_carrier[program, prefix] = {
                key for sign, key in self._carried if program.startswith(sign.program) and sign.prefix in ("", prefix)
            }
        return self._by_carrier[program, prefix]

    def signs_nearby(self, first_line: int, data: bytes) -> set[str]:
        """In other programs' lines at the beginning of a log. They are never parsed, so the bytes are searched."""
        if first_line > NEARBY_LINES:
            return set()
        lines = data.split(b"\n", NEARBY_LINES - first_line + 1)[:-1]
        text = b"\n".join(line[:_NEARBY_BYTES] for line in lines if not _MAY_QUOTE_KEYS.search(line, 0, _NEARBY_BYTES))
        found = self._in(text.decode(errors="replace"))
        return {key.removesuffix("signs") + "nearby" for key in found if key.endswith("signs")}

    def _in(self, text: str) -> set[str]:
        return {self._worded[match[0]] for match in self._search.find_matches_as_indexes(text, overlapping=True)}

    def choose(self, own: Counter[str], around: Counter[str]) -> str:
        """`own` was counted in the logs of the cluster's members, and `around` in any others."""
        counts = own + around

        def strength(platform: Platform) -> tuple[int, ...]:
            signs, hints, nearby = (_key(platform.name, weight) for weight in ("signs", "hints", "nearby"))
            return own[signs], around[signs], counts[hints], counts[nearby]

        def is_possible(platform: Platform) -> bool:
            lacks = any(sign.weight == "needs" for sign in platform.signs) and not counts[_key(platform.name, "needs")]
            return any(strength(platform)) and not lacks and not counts[_key(platform.name, "unless")]

        seen = list(filter(is_possible, self._platforms.values()))
        chosen = GENERIC
        while seen:  # one that is built on the strongest takes its place
            chosen = max(seen, key=strength).name
            seen = [platform for platform in seen if chosen in platform.ancestors and any(strength(platform)[:-1])]
        return chosen


def _key(platform: str, weight: str) -> str:
    return f"{platform} {weight}"
