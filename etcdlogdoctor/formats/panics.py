"""The lines of a Go panic."""

from etcdlogdoctor.formats.headers import PANIC_START
from etcdlogdoctor.patterns import lazy

_PATH = r"[\w./@%+\[\]-]"
_FUNCTION = rf"{_PATH}++(?:(?<=\.)\(\*?{_PATH}++\){_PATH}++)?"
_FRAME = lazy(rf"(?<!\S)(?:created by ({_FUNCTION})|({_FUNCTION})(?=\())")
_GOROUTINE = lazy(r"goroutine \d+ [^\[\n]{0,60}\[")

START = lazy(PANIC_START)
LOCATION = lazy(rf"(?>\s|#011)*+{_PATH}{{1,400}}\.(?:go|s):\d++(?: \+0x|$)")
STACK_LINE = lazy(
    rf"$|\s|#011|/|goroutine |created by |\[signal |runtime stack|\.\.\.|{PANIC_START}"
    r"|PC=0x|signal arrived during|instruction bytes: |runtime: may need"
    rf"|{_PATH}++\(|{_PATH}{{1,400}}\.(?:go|s):\d"
)


def is_headline(text: str) -> bool:
    return text.startswith(("panic: ", "fatal error: "))


def message_and_frames(text: str) -> tuple[str, list[str]]:
    """What a panic says, and the functions of the goroutine that raised it."""
    head, stack, following, *_ = [*_GOROUTINE.split(text, 3), "", ""]
    if stack.startswith("idle]"):  # a signal found the runtime asleep, and only the next stack says whose it is
        stack += following
    frames = [name for creator, called in _FRAME.findall(stack) if "." in (name := creator or called)]
    return " ".join(head.split()), frames


def start_within(text: str) -> int | None:
    """Where a panic begins that a paste has joined to the line before it."""
    start = text.find("panic: ", 1)
    return start if start > 0 and _GOROUTINE.search(text, start) else None
