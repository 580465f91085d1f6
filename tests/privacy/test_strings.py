"""No field that may hold a text is left out of the walk."""

from dataclasses import make_dataclass
from typing import Literal

import pytest

from etcdlogdoctor.privacy.strings import map_strings

Named = make_dataclass("Named", [("name", str)])


@pytest.mark.parametrize(
    ("annotation", "value"),
    [
        (str | None, "secret"),
        (Literal["a"] | str, "secret"),
        (tuple[tuple[Literal["a"], str], ...], (("a", "secret"),)),
        (tuple[Literal["a"], str] | None, ("a", "secret")),
        (tuple[Named, ...], (Named("secret"),)),
    ],
)
def test_a_text_is_found_however_it_is_nested(annotation, value):
    changed = map_strings(make_dataclass("Part", [("field", annotation)])(value), lambda text, _: text.upper())
    assert "SECRET" in repr(changed)
