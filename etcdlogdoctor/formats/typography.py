"""Undoes what terminals, web pages and word processors do to the characters of a line."""

import re

from etcdlogdoctor.patterns import lazy

# Colours, also as they look once a terminal, syslog or a paste has spelled them out; and stray byte order marks.
_COLOUR = lazy(r"\x1b\[[0-9;?]{0,40}[A-Za-z]|(?:\^\[|#033|\\x1b|␛)\[[0-9;]{0,40}m|\ufeff")
_ENTITY = lazy(r"&(?:amp;){0,2}(quot|apos|[lg]t|amp|nbsp|[lr][sd]quo|[mn]dash|hellip|#\d{2,4}|#[xX]\w{2,4});")
_DOUBLE_QUOTES = '"“”„‟″«»'
_FIRST_QUOTE = lazy(rf"[{_DOUBLE_QUOTES}]|&(?:amp;){{0,2}}(?:quot|[lr]dquo|#0?34|#[xX]22|#822[01]);")
_CURLY = lazy(f"[{_DOUBLE_QUOTES[1:]}]")
_INNER_QUOTE = lazy(r'(?<!\\)"')
_STAND_INS = (
    (lazy("[‘’‚′]"), "'"),
    (lazy("[\xa0\u2007\u2009\u202f]"), " "),
    (lazy("[\xad\u200b\u2060]"), ""),
    (lazy(r"(?<!\w)[–—](?=[a-z])"), "--"),  # of a flag
    (lazy("[–‑]"), "-"),
)
SIGNS = ("\x1b", "[0m", "[m", "&")  # without these, there is nothing to undo in ASCII
_MAX_LINE = 1 << 20  # a longer one is an export, which no person has pasted
_MAX_WIDE_LINE = 16 << 20  # one emoji makes every copy of a line four times as large


def is_ascii_but_for_durations(text: str) -> bool:
    return text.isascii() or text.replace("µ", "").isascii()


def plain(line: str) -> str:
    if len(line) > _MAX_WIDE_LINE and not line.isascii():
        line = line.encode("latin-1", "replace").decode("latin-1")
    if "\x1b" in line or "[0m" in line or "[m" in line or "\ufeff" in line:
        line = _COLOUR.sub("", line)
    if (is_ascii_but_for_durations(line) and "&" not in line) or len(line) > _MAX_LINE:
        return line
    # Where the line has its own straight quotes, any other kind is content, and must not end a string.
    first = _FIRST_QUOTE.search(line)
    has_own_quotes = first is not None and first[0] == '"'
    if "&" in line:
        line = _ENTITY.sub(lambda entity: _character(entity, has_own_quotes), line)
    if line.isascii():
        return line
    if not has_own_quotes:
        line = _straightened(line)
    for pattern, original in _STAND_INS:
        line = pattern.sub(original, line)
    return line


def _character(entity: re.Match[str], has_own_quotes: bool) -> str:
    from html import unescape

    character = unescape(f"&{entity[1]};")
    is_unsafe = (has_own_quotes and character in '"\\') or (character < " " and character != "\t")
    return entity[0] if is_unsafe else character


def _straightened(line: str) -> str:
    """Markdown curls the quotes of JSON, and leaves those inside its strings straight but without their backslash."""
    if "{“" in line and line.endswith("}") and '":' not in line and '",' not in line.replace('", ', ""):
        line = _INNER_QUOTE.sub(r'\\"', line)
    return _CURLY.sub('"', line)
