"""Keeps a loaded rulebook between runs, since parsing the rules takes longer than reading most logs.

CI systems restore cache folders from elsewhere, and the rules decide the verdict. So the cache is plain data, and is
signed with a key that is kept outside the cache folder. Whatever fails here only costs the time of parsing.
"""

import os
import sys
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from etcdlogdoctor.rulebook.flat import flatten, unflatten
from etcdlogdoctor.rulebook.model import Rulebook

_PACKAGE = Path(__file__).parent.parent
_PARSER = ("*.py", "rulebook/*.py", "formats/*.py")  # all that the parser can import
_KEY_BYTES = _SIGNATURE_BYTES = 32
_SLOTS = 16  # a few keep the folder small


def cached(files: Sequence[Path], parse: Callable[[], Rulebook]) -> Rulebook:
    try:
        slot = zlib.crc32(os.fsencode(f"{sys.version}{files}")) % _SLOTS
        cache = _folder("XDG_CACHE_HOME", "LOCALAPPDATA", ".cache") / f"rules-{slot}"
        signer = _signer(files)
    except (OSError, RuntimeError):
        return parse()
    with suppress(OSError, ValueError):  # a user's rule may hold a value that is no JSON, such as .inf
        content = cache.read_bytes()
        signature, data = content[:_SIGNATURE_BYTES], content[_SIGNATURE_BYTES:]
        if signature == _signature(signer, data) and isinstance(rulebook := unflatten(data), Rulebook):
            return rulebook
    rulebook = parse()
    with suppress(OSError):
        data = flatten(rulebook)
        _write_privately(cache, _signature(signer, data) + data)
    return rulebook


def _signer(files: Sequence[Path]) -> blake2b:
    """Has taken in all that the rulebook depends on, so a stale cache fails like a forged one."""
    signer = blake2b(key=_key(), digest_size=_SIGNATURE_BYTES)
    for file in (*files, *sorted(module for pattern in _PARSER for module in _PACKAGE.glob(pattern))):
        content = file.read_bytes()
        signer.update(os.fsencode(f"{file}\0{len(content)}\0") + content)
    return signer


def _signature(signer: blake2b, data: bytes) -> bytes:
    signer = signer.copy()
    signer.update(data)
    return signer.digest()


def _key() -> bytes:
    file = _folder("XDG_STATE_HOME", "APPDATA", ".local/state") / "cache-key"
    with suppress(FileNotFoundError):
        if _is_private(file.stat()) and len(key := file.read_bytes()) == _KEY_BYTES:
            return key
    _write_privately(file, key := os.urandom(_KEY_BYTES))
    return key


def _is_private(status: os.stat_result) -> bool:
    return sys.platform == "win32" or (status.st_uid == os.getuid() and not status.st_mode & 0o077)


def _folder(variable: str, on_windows: str, in_home: str) -> Path:
    return Path(os.environ.get(variable) or os.environ.get(on_windows) or Path.home() / in_home, "etcdlogdoctor")


def _write_privately(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    draft = file.with_suffix(f".{os.getpid()}")
    draft.touch(mode=0o600, exist_ok=False)  # which follows no link that was left in its place
    try:
        draft.write_bytes(content)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
