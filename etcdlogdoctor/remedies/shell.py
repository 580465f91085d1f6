"""Puts values from a log into a shell command, where they must stay one harmless word."""

import shlex

from etcdlogdoctor.patterns import lazy

_MAX_LENGTH = 2000
_TOKENS = lazy(r"""\\.|\$\(|["')]""")
_BEFORE_COMMAND = lazy(r"(?:^|[;&|(])\s*(?:(?:do|then|else|if|while|until|!)\s+)*$")


class Words(tuple[str, ...]):
    """Values that a command takes one by one, and not joined by commas."""


def open_quote(command: str) -> str:
    """The quote character that is open at the end of the command, if any. Inside $( ) quoting starts afresh."""
    opened = [""]
    for token in _TOKENS.findall(command):
        inside = opened[-1]
        if inside == "'":
            if token.endswith("'"):
                opened.pop()
        elif (inside, token) in (('"', '"'), ("$(", ")")):
            opened.pop()
        elif token in ("$(", '"') or (token == "'" and inside != '"'):
            opened.append(token)
    return opened[-1].removeprefix("$(")


def starts_command(after: str) -> bool:
    """Whether this shell itself runs the next word. sudo, timeout, xargs and ssh know nothing of its functions."""
    return not open_quote(after) and _BEFORE_COMMAND.search(after) is not None


def word(value: object, after: str) -> str | None:
    """The value, fit to follow `after`. None if it is unknown, or could be taken for anything but a value."""
    if value is None:
        return None
    if isinstance(value, Words):
        words = [word(one, after) for one in value]
        return " ".join(filter(None, words)) if words and all(words) else None
    text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    if not text or text.startswith("-") or not text.isprintable() or len(text) > _MAX_LENGTH:
        return None
    quoted = shlex.quote(text)
    # Quoted text may be another language's (JSON, awk, a second shell), whose escapes are unknown here.
    return None if quoted != text and open_quote(after) else quoted


def placeholder(name: str, after: str) -> str:
    """Bare angle brackets would be redirections, and could overwrite a file."""
    return f"<{name}>" if open_quote(after) else f"'<{name}>'"


def retried(command: str) -> str:
    """Repeats the command for a minute or so until it succeeds, and fails if it never does."""
    return f"for try in $(seq 12); do {command} && break; sleep 5; false; done"
