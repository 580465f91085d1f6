"""The arguments and options that commands share, and how their text is read."""

from collections.abc import Callable, Collection
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated, Any

import typer

from etcdlogdoctor.errors import DoctorError, suggestion
from etcdlogdoctor.reports import FORMATS
from etcdlogdoctor.units import duration


def choice(name: str, choices: Collection[str], metavar: str, help: str) -> Any:
    def parse(value: str) -> str:
        if value not in choices:
            raise typer.BadParameter(f"'{value}' is unknown. {suggestion(value, choices)}")
        return value

    complete: Callable[[], list[str]] = lambda: list(choices)  # noqa: E731
    return typer.Option(
        name, parser=parse, metavar=metavar, help=f"{help}: {', '.join(choices)}.", autocompletion=complete
    )


def platform_option(help: str) -> Any:
    """The value is checked once the rules are loaded, since the user's own may add a platform."""
    return typer.Option(
        "--platform", metavar="NAME", help=f"{help}, such as kubeadm, k3s or docker.", autocompletion=platform_names
    )


def platform_names() -> list[str]:
    from etcdlogdoctor.rulebook.load import load_rulebook

    return list(load_rulebook().platforms)


def rule_ids() -> list[str]:
    from etcdlogdoctor.rulebook.load import load_rulebook

    return list(load_rulebook().rules)


def parse_bound(text: str | None, option: str) -> datetime | timedelta | None:
    if text is None:
        return None
    try:
        if (seconds := duration(text)) is not None:
            return timedelta(seconds=seconds)
        moment = datetime.fromisoformat(text)
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise DoctorError(
            f"{option} takes a time such as 2026-03-01T10:00:00Z or a duration such as 15m, not '{text}'"
        ) from None


def parse_report(text: str) -> tuple[str, Path]:
    format, _, file = text.partition(":")
    if not file:
        raise DoctorError(f"--report takes FORMAT:FILE, such as junit:etcd.xml, not '{text}'")
    if format not in FORMATS:
        raise DoctorError(f"--report: unknown format '{format}'. {suggestion(format, FORMATS)}")
    if file == "-":
        raise DoctorError("--report writes a file; --format chooses what goes to standard output")
    return format, Path(file)


Paths = Annotated[
    list[str] | None,
    typer.Argument(metavar="[PATH]...", help="Files, folders and archives. None, or -, reads standard input."),
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write there instead of to standard output.", readable=False),
]
Rules = Annotated[
    list[Path] | None,
    typer.Option("--rules", metavar="PATH", help="Add your own rules, a file or a folder. Repeatable."),
]
ConfigFile = Annotated[
    Path | None, typer.Option("--config", metavar="FILE", help="Use this instead of ./.etcdlogdoctor.toml.")
]
Since = Annotated[
    str | None,
    typer.Option(metavar="WHEN", help="Keep what was active from this time, or this long before the log ends."),
]
Until = Annotated[
    str | None,
    typer.Option(metavar="WHEN", help="Keep what was active up to this time, or this long before the log ends."),
]
Redact = Annotated[bool, typer.Option("--redact", help="Replace addresses and host, member, user and key names.")]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", min=1, max=60, metavar="N", help="Processes for large input. By default one a core, up to 8."
    ),
]
