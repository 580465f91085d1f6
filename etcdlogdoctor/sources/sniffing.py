"""Telling what a file is from its first bytes."""

import re

from etcdlogdoctor.patterns import lazy

_SIGNATURES = {
    "tar": rb".{257}ustar(?:\x0000|  \0)|.{99}\0[0-7 \0]{48}[0-7 ]{6}\0 ",  # POSIX or GNU, or the older form
    "gzip": rb"\x1f\x8b",
    "bzip2": rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)",
    "xz": rb"\xfd7zXZ\0",
    "zstd": rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18",
    "zip": rb"PK(?:\x03\x04|\x05\x06)",
    "other archive": rb"7z\xbc\xaf\x27\x1c|Rar!\x1a\x07|\x04\x22\x4d\x18|\x1f\x9d",  # 7z, rar, lz4, compress
    "age": rb"age-encryption\.org/v1|-----BEGIN AGE ENCRYPTED FILE",
    "journal": rb"LPKSHHRH",
    "etcd data": rb"\0{8}\x04\0{7}\xed\xda\x0c\xed|\x04\0{6}\x84\x08\x04",  # a bbolt database, a WAL
    "binary": rb"\x7fELF|\x89PNG|%PDF-",
}
_KINDS = {kind: lazy(signature, re.DOTALL) for kind, signature in _SIGNATURES.items()}

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_CONTROLS = bytes([*range(1, 7), *range(14, 27), *range(28, 32)])  # without NUL, white space and escape
_READABLE_LINE = lazy(rb"\n[\t -~]{60,}+\r?\n")


def kind_of(head: bytes) -> str:
    """A key of the signatures, or "text"."""
    for kind, signature in _KINDS.items():
        if signature.match(head):
            return kind
    return "binary" if _is_binary(head) else "text"


def is_telling(head: bytes) -> bool:
    """Whether to decide on these bytes alone, so that the first line of a live stream is not held back."""
    if (kind := kind_of(head)) != "text":
        return kind != "binary"
    is_plain = head.isascii() and b"\0" not in head
    return b"\n" in head and len(head) >= (2 if is_plain else 16)


def wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32, by the byte order mark or because it reads as mostly ASCII that way."""
    for encoding in _WIDE_ENCODINGS:
        if head.startswith("\ufeff".encode(encoding)):
            return encoding
    sample = head[:512]
    if b"\0" in sample:
        for encoding in _WIDE_ENCODINGS:
            text = sample.decode(encoding, "replace").replace("\0", "")
            if sum("\t" <= character <= "~" for character in text) > max(1, len(text) / 2):
                return encoding
    return None


def _is_binary(head: bytes) -> bool:
    # NULs and invalid UTF-8 prove nothing: crashes leave both in real logs. Random bytes are a tenth controls.
    controls = len(head) - len(head.translate(None, _CONTROLS))
    if controls < 4 or controls * 20 < len(head) - head.count(0):
        return False
    return not wide_encoding(head) and not _READABLE_LINE.search(head)
