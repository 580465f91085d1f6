"""The answers of etcd's /health, /livez and /readyz. The API server's stand in many logs, and are left to the rules."""

import re

from etcdlogdoctor.readings.answers import alarms_in
from etcdlogdoctor.readings.output import Answer

_HEALTH = re.compile(r'\{"health": ?"(true|false)"(?:, ?"reason": ?"(.*?)")?\}')
_CHECK = re.compile(r"\[([+-])\](data_corruption|(?:linearizable|serializable)_read) (?:ok|failed)")


def probe_answer(line: int, text: str) -> Answer | None:
    """A pass proves little: the probe may have asked for a read that needs no quorum."""
    if health := _HEALTH.match(text):  # it ends in no line feed, so the next prompt may follow
        has_passed, reason = health[1] == "true", health[2] or ""
    elif check := _CHECK.match(text):
        has_passed, reason = check[1] == "+", text[3:]
    else:
        return None
    answer = Answer(line, text)
    if not has_passed:
        answer.alarms = alarms_in(reason) or None
        answer.has_leader = False if "no leader" in reason.lower() else None
        answer.error = "" if answer.alarms else reason or "unhealthy"
    return answer
