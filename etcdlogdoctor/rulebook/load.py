"""Finds the rule files and loads them."""

import gc
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from etcdlogdoctor.errors import RuleError
from etcdlogdoctor.rulebook.cache import cached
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
    return cached(files, partial(_assemble, files))


def _assemble(files: list[Path]) -> Rulebook:
    from etcdlogdoctor.rulebook.assemble import assemble  # brings in YAML and pyparsing

    # The parsers leave many megabytes in cycles, and the command collects those seldom.
    usual = gc.get_threshold()
    gc.set_threshold(min(usual[0], 10_000))
    try:
        return assemble(files)
    finally:
        gc.set_threshold(*usual)
        gc.collect()
