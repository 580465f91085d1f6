"""Plans a fault once, although a long log may show it hundreds of times."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import astuple, replace

from etcdlogdoctor.diagnosis import Step
from etcdlogdoctor.remedies.faults import Fault
from etcdlogdoctor.remedies.planner import plan_for

_REMEMBERED = 32  # plans


class _Watched(Mapping[str, Any]):
    """A finding's values. Notes those that were asked for, since a plan depends on no others."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = values
        self.asked: dict[str, Any] = {}

    def __getitem__(self, name: str) -> Any:
        self.asked[name] = self._values.get(name)
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


def plans_for_each(faults: Iterable[Fault]) -> Iterator[tuple[Step, ...]]:
    """As `plan_for` of each."""
    known: deque[tuple[object, dict[str, Any], tuple[Step, ...]]] = deque(maxlen=_REMEMBERED)
    for fault in faults:
        values, setting = fault.situation.values, astuple(replace(fault, situation=replace(fault.situation, values={})))
        for its_setting, asked, steps in known:
            if its_setting == setting and all(values.get(name) == value for name, value in asked.items()):
                yield steps
                break
        else:
            watched = _Watched(values)
            steps = plan_for(replace(fault, situation=replace(fault.situation, values=watched)))
            known.appendleft((setting, watched.asked, steps))
            yield steps
