"""Recognises the platform by the signs that the platforms' files list."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from ahocorasick_rs import AhoCorasick

from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.rulebook.load import load_rulebook
from etcdlogdoctor.rulebook.platforms import GENERIC, Platform, Weight

_HEAD = 40  # a start script's own header is no part of the message
_LISTS = frozenset({"args", "advertise-peer-urls", "initial-advertise-peer-urls", "remote-peer-urls"})
_MAX_CARRIERS = 256


class Detector:
    """`signs` reads one record. `choose` takes what it gave for any number of records, counted or not."""

    def __init__(self, platforms: Mapping[str, Platform]) -> None:
        self._platforms = platforms
        signs = [(sign, _key(name, sign.weight)) for name, platform in platforms.items() for sign in platform.signs]
        self._worded = [key for sign, key in signs if sign.text]
        self._search = AhoCorasick([sign.text for sign, _ in signs if sign.text])
        self._carried = [(sign, key) for sign, key in signs if not sign.text]
        self._by_carrier: dict[tuple[str, str], set[str]] = {}

    def signs(self, record: Record, text: str) -> set[str]:
        head = record.raw[:_HEAD] if record.speaker == "supervisor" else ""
        lists = [value for name, value in record.fields.items() if name in _LISTS]
        text = f"{record.label} {head}{lists or ''}".encode(errors="replace").decode() + text
        found = {self._worded[match[0]] for match in self._search.find_matches_as_indexes(text, overlapping=True)}
        return found | self._of_carrier(record.program, record.via)

    def _of_carrier(self, program: str, prefix: str) -> set[str]:
        if (program, prefix) not in self._by_carrier:
            if len(self._by_carrier) >= _MAX_CARRIERS:
                self._by_carrier.clear()
            self._by_carrier[program, prefix] = {
                key for sign, key in self._carried if program.startswith(sign.program) and sign.prefix in ("", prefix)
            }
        return self._by_carrier[program, prefix]

    def choose(self, signs: Iterable[str]) -> str:
        """The platform with the most signs, else the most hints; or one that is built on it and was seen at all."""
        counts = Counter(signs)

        def strength(platform: Platform) -> tuple[int, int]:
            return counts[_key(platform.name, "signs")], counts[_key(platform.name, "hints")]

        def is_possible(platform: Platform) -> bool:
            lacks = any(sign.weight == "needs" for sign in platform.signs) and not counts[_key(platform.name, "needs")]
            return any(strength(platform)) and not lacks and not counts[_key(platform.name, "unless")]

        seen = list(filter(is_possible, self._platforms.values()))
        chosen = GENERIC
        while seen:
            chosen = max(seen, key=strength).name
            seen = [platform for platform in seen if chosen in platform.ancestors]
        return chosen


def _key(platform: str, weight: Weight) -> str:
    return f"{platform} {weight}"


@cache
def _built_in() -> Detector:
    return Detector(load_rulebook().platforms)


def platform_signs(record: Record, text: str) -> set[str]:
    return _built_in().signs(record, text)


def platform_of(signs: Iterable[str]) -> Any:
    return _built_in().choose(signs)
