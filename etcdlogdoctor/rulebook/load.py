"""Finds the rule files and loads them, through a cache: parsing takes longer than reading most logs."""

import os
import pickle
import sys
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from etcdlogdoctor.errors import RuleError
from etcdlogdoctor.rulebook.model import Rulebook

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the rules inside the package; a checkout has them beside it.
BUILTIN = _PACKAGE / "builtin-rules" if (_PACKAGE / "builtin-rules").is_dir() else _PACKAGE.parent / "rules"


def rule_files(path: Path) -> list[Path]:
    if not path.exists():
        raise RuleError(f"{path}: no such rule file or folder")
    if not path.is_dir():
        return [path]
    files = sorted(file for file in path.rglob("*.y*ml") if file.suffix in (".yaml", ".yml"))
    if not files:
        raise RuleError(f"{path}: the folder holds no .yaml file")
    return files


def load_rulebook(extra: Iterable[Path] = ()) -> Rulebook:
    """The built-in rules, and the user's on top of them."""
    files = [file for path in (BUILTIN, *extra) for file in rule_files(path)]
    try:
        inputs = [(str(file), file.read_bytes()) for file in (*files, *sorted(Path(__file__).parent.glob("*.py")))]
        cache = _cache_file(files)
    except (OSError, RuntimeError):
        return _assemble(files)
    with suppress(Exception), cache.open("rb") as stream:  # a cache that fails in any way is rebuilt
        if _is_own(os.fstat(stream.fileno())) and pickle.load(stream) == inputs:
            cached: Rulebook = pickle.load(stream)
            return cached
    rulebook = _assemble(files)
    with suppress(OSError):
        cache.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        draft = cache.with_suffix(f".{os.getpid()}")
        draft.touch(mode=0o600)
        draft.write_bytes(pickle.dumps(inputs) + pickle.dumps(rulebook))
        draft.replace(cache)
    return rulebook


def _assemble(files: list[Path]) -> Rulebook:
    from etcdlogdoctor.rulebook.assemble import assemble  # brings in YAML and pyparsing

    return assemble(files)


def _cache_file(files: list[Path]) -> Path:
    home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    slot = zlib.crc32(os.fsencode(f"{sys.version}{files}")) % 16  # a few slots keep the folder small
    return Path(home, "etcdlogdoctor", f"rules-{slot}.pickle")


def _is_own(status: os.stat_result) -> bool:
    """Unpickling runs code, so a file that another user could have written is not read."""
    return sys.platform == "win32" or (status.st_uid == os.getuid() and not status.st_mode & 0o022)
