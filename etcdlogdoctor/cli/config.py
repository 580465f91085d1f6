"""The configuration file."""

from collections.abc import Collection
from pathlib import Path
from typing import Any, NoReturn, get_args

from msgspec import Struct, field

from etcdlogdoctor.diagnosis import FailOn, Severity
from etcdlogdoctor.errors import DoctorError, suggestion
from etcdlogdoctor.verdict.policy import Ignore, Policy

DEFAULT = Path(".etcdlogdoctor.toml")
_KEYS = {
    "fail-on": str,
    "include-resolved": bool,
    "expect-members": int,
    "expect-spare": int,
    "platform": str,
    "rules": list,
    "severity": dict,
    "ignore": list,
}
_IGNORE_KEYS = {"rule": str, "member": str, "reason": str}
_TYPE_NAMES = {str: "text", bool: "true or false", int: "a whole number", list: "a list", dict: "a table"}


class Config(Struct, frozen=True):
    policy: Policy = field(default_factory=Policy)
    rules: tuple[Path, ...] = ()


def load_config(path: Path | None) -> Config:
    """The file that was named, or else the default one in this folder, if there is one."""
    if path is None and not DEFAULT.exists():
        return Config()
    import tomllib

    path = path or DEFAULT
    try:
        return _config(tomllib.loads(path.read_text(encoding="utf-8-sig")), path)
    except OSError as error:
        raise DoctorError(f"{path}: {error.strerror}") from None
    except UnicodeError:
        raise DoctorError(f"{path}: not UTF-8 text. Save it as UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise DoctorError(f"{path}: {error}") from None


def _config(settings: dict[str, Any], path: Path) -> Config:
    _check_table(settings, _KEYS, "")
    for key in ("expect-members", "expect-spare"):
        if settings.get(key, 1) < 1:
            _refuse(f"'{key}' must be at least 1")
    if not all(isinstance(rules, str) for rules in settings.get("rules", ())):
        _refuse("'rules' must be a list of paths")
    policy = Policy(
        fail_on=_choice(settings.get("fail-on", "error"), get_args(FailOn), "fail-on"),
        include_resolved=settings.get("include-resolved", False),
        ignores=tuple(map(_ignore, settings.get("ignore", ()))),
        severities={
            rule: _choice(level, get_args(Severity), "severity") for rule, level in settings.get("severity", {}).items()
        },
        expect_members=settings.get("expect-members"),
        expect_spare=settings.get("expect-spare"),
        platform=settings.get("platform"),
        config=str(path),
    )
    return Config(policy, tuple(path.parent / rules for rules in settings.get("rules", ())))


def _ignore(entry: object) -> Ignore:
    if not isinstance(entry, dict):
        _refuse("write each ignore as a [[ignore]] table with 'rule' and 'reason'")
    _check_table(entry, _IGNORE_KEYS, " in [[ignore]]")
    if not entry.get("rule") or not entry.get("reason", "").strip():
        _refuse("each [[ignore]] needs a 'rule' and a 'reason'")
    return Ignore(**entry)


def _check_table(table: dict[str, Any], types: dict[str, Any], where: str) -> None:
    for key, value in table.items():
        if key not in types:
            _refuse(f"unknown key '{key}'{where}. {suggestion(key, types)}")
        if type(value) is not types[key]:
            _refuse(f"'{key}'{where} must be {_TYPE_NAMES[types[key]]}")


def _choice(value: Any, choices: Collection[str], what: str) -> Any:
    return value if value in choices else _refuse(f"unknown {what} '{value}'. {suggestion(str(value), choices)}")


def _refuse(problem: str) -> NoReturn:
    raise ValueError(problem)
