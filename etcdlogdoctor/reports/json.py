"""The JSON report: the diagnosis, field for field."""

import json
import re

import msgspec

from etcdlogdoctor.diagnosis import Diagnosis
from etcdlogdoctor.patterns import lazy

_NOT_ASCII = lazy(r"[^ -~]+")
_RUNNER_COMMAND = lazy(r"#(?=[A-Za-z]{0,20}\[)")
_LONE_SURROGATE = lazy("[\ud800-\udfff]")  # strict parsers refuse a document that has one


def render(diagnosis: Diagnosis, *, verbose: bool = False) -> str:
    return dumps(diagnosis.to_dict(), indent=2)


def dumps(value: object, indent: int | None = None) -> str:
    """ASCII only, and without the "##[" that a CI runner would obey. A parser gets the texts back unchanged."""
    try:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False)  # with an indent it would take five times as long
    except ValueError:  # JSON has no NaN or infinity, so they become null
        return dumps(json.loads(json.dumps(value), parse_constant=lambda _: None), indent)
    text = _RUNNER_COMMAND.sub(r"\\u0023", _NOT_ASCII.sub(_escaped, text))
    return (msgspec.json.format(text, indent=indent) if indent else text) + "\n"


def _escaped(found: re.Match[str]) -> str:
    return json.dumps(_LONE_SURROGATE.sub("\ufffd", found[0]))[1:-1]
