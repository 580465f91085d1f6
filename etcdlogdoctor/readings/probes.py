"""The answers of etcd's /health, /livez and /readyz, and what the API server's /readyz says of etcd."""

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.readings.answers import alarms_in
from etcdlogdoctor.readings.output import Answer

_HEALTH = lazy(r'\{"health": ?"(true|false)"(?:, ?"reason": ?"(.*?)")?\}')
_CHECK = lazy(r"\[([+-])\](data_corruption|(?:linearizable|serializable)_read) (?:ok|failed)")
_API_CHECK = lazy(r"(?:Error from server .*?)??\[([+-])\](etcd(?:-readiness)?) (?:ok$|failed[^\\]*)")


def api_server_answer(line: int, text: str) -> Answer | None:
    if not (check := _API_CHECK.match(text)):
        return None
    error = f"the API server's check {check[2]} failed" if check[1] == "-" else ""
    return Answer(line, text[check.start(1) - 1 : check.end()], name=check[2], error=error)


def probe_answer(line: int, text: str) -> Answer | None:
    """A pass proves little: the probe may have asked for a read that needs no quorum."""
    health, check = _HEALTH.match(text), _CHECK.match(text)
    if health:  # it ends in no line feed, so the next prompt may follow
        has_passed, reason = health[1] == "true", health[2] or ""
    elif check:
        has_passed, reason = check[1] == "+", text[3:]
    else:
        return None
    answer = Answer(line, text, name=check[2] if check else None)
    if not has_passed:
        answer.alarms = alarms_in(reason) or None
        answer.has_leader = False if "no leader" in reason.lower() else None
        answer.error = "" if answer.alarms else reason or "unhealthy"
    return answer
