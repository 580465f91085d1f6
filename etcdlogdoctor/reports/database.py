"""What fills the database, in sentences."""

from collections.abc import Iterator, Sequence

from etcdlogdoctor.diagnosis import Database, Writes
from etcdlogdoctor.reports.story import Story
from etcdlogdoctor.units import Bytes
from etcdlogdoctor.words import counted

_NEARLY_FULL = 0.8
_DAY = 86400
_MAX_WRITERS = 3


def is_filling(database: Database) -> bool:
    is_refusing = any(one.refused for one in (*database.prefixes, *database.users))
    return is_refusing or database.remedy is not None or _is_near_quota(database)


def is_part_of_the_fault(database: Database, story: Story) -> bool:
    """Writes that were refused in an earlier incident say nothing about a later fault."""
    is_alarm = any(one.rule == "quota-exceeded" for chain in story.faults for one in chain.findings)
    return is_filling(database) and (is_alarm or database.remedy is not None or _is_near_quota(database))


def database_facts(database: Database, *, with_writers: bool = True) -> list[str]:
    writers = {"key prefix": database.prefixes, "user": database.users} if with_writers else {}
    sizes = " ".join(_sizes(database))
    return [*([sizes] if sizes else []), *(_writers(kind, own) for kind, own in writers.items() if own)]


def _is_near_quota(database: Database) -> bool:
    return bool(database.size and database.quota and database.size >= _NEARLY_FULL * database.quota)


def _sizes(database: Database) -> Iterator[str]:
    if database.size is not None:
        whose = f"The database of {database.member}" if database.member else "The database"
        is_disproved = database.quota_assumed and is_filling(database) and not _is_near_quota(database)
        quota = f"{Bytes(database.quota)} quota" if database.quota and not is_disproved else ""
        share = f" of {'the default' if database.quota_assumed else 'its'} {quota}" if quota else ""
        yield f"{whose} takes {Bytes(database.size)}{share}."
    if database.reclaimable and database.in_use is not None:
        yield f"{Bytes(database.in_use)} is in use; a defragmentation frees {Bytes(database.reclaimable)}."
    if database.live is not None and database.live != database.in_use:
        yield f"Current keys take about {Bytes(database.live)}."
    if database.growth and database.full_at:
        daily = str(Bytes(database.growth * _DAY))
        yield f"It grows by {daily} a day, and will be full at about {database.full_at:%Y-%m-%d %H:%M} UTC."


def _writers(kind: str, writers: Sequence[Writes]) -> str:
    return f"Large or refused writes, by {kind}: {'; '.join(map(_writes, writers[:_MAX_WRITERS]))}."


def _writes(writes: Writes) -> str:
    large = f"{counted(writes.large, 'large write')} of {Bytes(writes.bytes)} in all" if writes.large else ""
    refused = f"{writes.refused:,} refused" if writes.refused else ""
    return f"{writes.name} ({', '.join(filter(None, (large, refused)))})"
