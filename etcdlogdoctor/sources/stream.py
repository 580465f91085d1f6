"""Bytes that flow one way, which each layer takes from the one below."""

from collections.abc import Callable, Iterable, Iterator

from etcdlogdoctor.sources import limits


class ReadError(Exception):
    """The rest cannot be read. The message tells the user why."""

    @classmethod
    def from_os(cls, error: OSError) -> "ReadError":
        return cls(f"cannot be read: {error.strerror or error}")


class Stream:
    """Chunks with look-ahead. An error surfaces only after every byte before it, and then on each further read."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = iter(chunks)
        self._chunk = b""
        self._offset = 0
        self._error: ReadError | None = None
        self.position = 0  # bytes read or passed over

    def __iter__(self) -> Iterator[bytes]:
        while chunk := self.read_some(limits.BLOCK_BYTES):
            yield chunk

    def peek(self, is_enough: Callable[[bytes], bool]) -> bytes:
        """The next bytes, left unread. A live stream is not waited for once they are enough."""
        while True:
            head = self._chunk[self._offset : self._offset + limits.SNIFF_BYTES]
            if len(head) == limits.SNIFF_BYTES or is_enough(head) or not (more := self._pull()):
                return head
            self._chunk, self._offset = head + more, 0

    def read_some(self, most: int) -> bytes:
        """What is at hand, and nothing only at the end."""
        count = self._advance(most)
        return self._chunk[self._offset - count : self._offset]

    def skip_to(self, position: int) -> bool:
        """False if the end comes first."""
        while self.position < position:
            if not self._advance(position - self.position):
                return False
        return True

    def skip_padding(self) -> bool:
        """Pass over NULs, and say whether anything follows."""
        while data := self.read_some(64 * limits.KIB):
            if rest := data.lstrip(b"\0"):
                self._offset -= len(rest)
                self.position -= len(rest)
                return True
        return False

    def _advance(self, most: int) -> int:
        if self._offset == len(self._chunk):
            self._chunk, self._offset = self._pull(), 0
            if self._error:
                raise self._error.with_traceback(None)
        count = min(most, len(self._chunk) - self._offset)
        self._offset += count
        self.position += count
        return count

    def _pull(self) -> bytes:
        try:
            return next(filter(None, self._chunks), b"")
        except ReadError as error:
            self._error = error
            return b""


def gathered(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Small pieces joined to the size of a block. An empty piece marks a pause: what is held goes out."""
    held: list[bytes] = []
    size = 0
    try:
        for piece in pieces:
            held += [piece] if piece else []  # one alone is joined without a copy
            size += len(piece)
            if size >= limits.BLOCK_BYTES or not piece:
                chunk, held, size = b"".join(held), [], 0
                yield chunk
    except ReadError:
        yield b"".join(held)
        raise
    yield b"".join(held)
