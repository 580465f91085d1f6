"""The JSON report: the diagnosis, field for field."""

import json
import re

from etcdlogdoctor.diagnosis import Diagnosis
from etcdlogdoctor.patterns import lazy

_LONE_SURROGATE = lazy("[\ud800-\udfff]")  # strict parsers refuse a document that has one


def render(diagnosis: Diagnosis, *, verbose: bool = False) -> str:
    return dumps(diagnosis.to_dict(), indent=2)


def dumps(value: object, indent: int | None = None) -> str:
    """ASCII only, and without the "##[" that a CI runner would obey. A parser gets the texts back unchanged."""
    text = json.dumps(_whole_characters(value), indent=indent)
    return re.sub(r"#(?=[A-Za-z]{0,20}\[)", r"\\u0023", text) + "\n"


def _whole_characters(value: object) -> object:
    if isinstance(value, dict):
        return {key: _whole_characters(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_whole_characters(item) for item in value]
    return _LONE_SURROGATE.sub("\ufffd", value) if isinstance(value, str) else value
