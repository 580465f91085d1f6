"""Shortens file names to what tells them apart."""

from collections.abc import Sequence

from etcdlogdoctor.diagnosis import Diagnosis, Evidence
from etcdlogdoctor.patterns import lazy

_SHORT = 24  # characters; such a path stays whole
_SEPARATOR = lazy(r"[/\\!]")
_POD_UID = lazy(r"[_-](?:[0-9a-f]{32,64}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})\b")


class Places:
    def __init__(self, diagnosis: Diagnosis) -> None:
        self._paths = {read.source: _SEPARATOR.split(read.source) for read in diagnosis.input.sources}

    def of(self, evidence: Evidence) -> str:
        return f"{self.name(evidence.source)}:{evidence.line}"

    def within(self, text: str) -> str:
        """The text, with the paths that it cites shortened."""
        for source in sorted((source for source in self._paths if source in text), key=len, reverse=True):
            text = text.replace(source, self.name(source))
        return text

    def name(self, source: str) -> str:
        """The file's own name, and the fewest folders that no other such file has. Dots stand for those between."""
        if len(source) <= _SHORT:
            return source
        parts = _SEPARATOR.split(source)
        others = [path for other, path in self._paths.items() if other != source]
        plain = [_POD_UID.sub("", part) for part in parts]
        if plain != parts and plain not in (bare := [[_POD_UID.sub("", part) for part in path] for path in others]):
            parts, others = plain, bare
        kept = _telling(parts, [path for path in others if path[-1] == parts[-1]])
        if kept is None:
            return source
        shown = [part if at in kept else "..." for at, part in enumerate(parts) if at >= min(kept)]
        return "/".join(part for at, part in enumerate(shown) if part != "..." or shown[at - 1] != "...")


def _telling(parts: Sequence[str], rivals: list[list[str]]) -> set[int] | None:
    """None if no folder rules out the last of the rivals."""
    kept = {len(parts) - 1}
    while rivals:
        best = min(reversed(range(len(parts))), key=lambda at: sum(parts[at] in rival for rival in rivals))
        left = [rival for rival in rivals if parts[best] in rival]
        if len(left) == len(rivals):
            return None
        kept.add(best)
        rivals = left
    return kept
