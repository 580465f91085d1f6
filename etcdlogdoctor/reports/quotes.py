"""Picks the line that proves a finding best, and the part of it that tells."""

import re

from etcdlogdoctor.diagnosis import Evidence, Finding
from etcdlogdoctor.reports.units import one_line


def best_evidence(finding: Finding) -> Evidence | None:
    """The line closest to the summary; among equals one that gives a reason, and then the first that is short."""
    wanted = _stems(f"{finding.summary} {finding.rule}")

    def merit(evidence: Evidence) -> tuple[int, bool, bool]:
        return len(wanted & _stems(evidence.message)), ": " in evidence.message, len(evidence.message) <= 120

    return max(finding.evidence, key=merit, default=None)


def excerpt(message: str, limit: int) -> str:
    """Cuts the middle out of a long message, between words: it starts with what failed, and Go ends it with why."""
    message = one_line(message)
    if len(message) <= limit:
        return message
    head, tail = message[: limit // 3], message[-(limit - limit // 3 - 5) :]
    head = head.rpartition(": ")[0] or head.rpartition(" ")[0] or head
    cut = tail.find(": ", 0, len(tail) // 2)
    return f"{head} ... {tail[cut + 2 :] if cut >= 0 else tail.partition(' ')[2] or tail}"


def _stems(text: str) -> set[str]:
    return {word[:5] for word in re.findall(r"[a-z]{4,}", text.lower())}
