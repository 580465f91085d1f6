"""What collected state shows of each member's copy of the data, whether or not the member runs."""

import re

from etcdlogdoctor.model.cluster import ClusterModel
from etcdlogdoctor.model.members import MemberIdentity
from etcdlogdoctor.model.readings import Reading
from etcdlogdoctor.model.times import BEGINNING, NOW, Span
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.sources.collection import collected

_DB_FILE = lazy(r"""snapshot status .*?([^\s'"]+?)/+member/snap/db(?![^\s'"])""")
_NO_FILE = "/member/snap/db: no such file or directory"


class Copies:
    def __init__(self, model: ClusterModel) -> None:
        self._model, self._state = model, model.collected
        self._voters = list({*model.membership.voters(), *model.lineage.irreplaceable})
        state = self._state
        self.answering = {
            one.member for one in state.standings if one.member and one.condition not in ("silent", "refused")
        }
        # A running etcd locks its db file, so those with a revision are stopped. One that answers was started since.
        looks = [one for one in state.all if one.output.command == "snapshot" and one.source not in state.replaced]
        looks.sort(key=lambda one: one.output.time or BEGINNING)  # the latest counts, in whatever order files are given
        files = {owner: one for one in looks if (owner := self._owner(one))}
        files = {
            owner: one for owner, one in files.items() if owner not in self.answering and self._is_current(one, owner)
        }
        self._asked = set(files)
        self.without_db = {owner: one for owner, one in files.items() if one.answer.error.endswith(_NO_FILE)}
        self.revisions = {owner: one.answer.revision for owner, one in files.items() if one.answer.revision}

    @property
    def progress(self) -> dict[MemberIdentity, int]:
        """Numbers by which the copies can be compared. None at all, unless every voter was asked."""
        answers = {one.member: one.answer for one in self._state.of("status") if one.member and one.answer.index}
        silent = {one.member for one in self._state.standings if one.condition in ("silent", "refused")}
        if not set(self._voters) <= {*answers, *silent, *self._asked}:
            return {}
        if not self.revisions:
            return {member: answer.applied or answer.index or 0 for member, answer in answers.items()}
        # A db file has no raft index, and a table has no revision.
        told = {member: answer.revision for member, answer in answers.items() if answer.revision}
        return self.revisions | told if len(told) == len(answers) else {}

    def _is_current(self, reading: Reading, owner: MemberIdentity) -> bool:
        """With no date, it may be from before a repair, unless the member is out anyway."""
        time, is_old = reading.output.time, bool(self._state.ages[reading.output].older)
        if time is None:
            return not is_old and self._model.status(owner).state != "serving"
        if (ready := self._model.history(owner).latest("ready")) and ready.time > time:
            return False
        # With no quorum no copy changes, however long it took to collect from the other nodes.
        return not is_old or (self._model.quorum().quorum == "lost" and not self._model.has_quorum_in(Span(time, NOW)))

    def _owner(self, reading: Reading) -> MemberIdentity | None:
        """The member with that data directory. Of several, the one that the prompt names, or whose log lies beside."""
        path = _DB_FILE.search(reading.output.call)
        owners = [one for one in self._voters if path and self._data_dir(one) == path[1]]
        if named := self._named_by(reading.output.call):
            owners = [one for one in named if one in owners] if len(named) == 1 else []
        elif len(owners) > 1 or not all(map(self._data_dir, self._voters)):
            place = _place(reading.source)
            here = [one for one in self._voters if any(place == _place(found.summary.source) for found in one.runs)]
            owners = [one for one in here if one in owners] if len(here) == 1 else []
        return owners[0] if len(owners) == 1 else None

    def _named_by(self, call: str) -> list[MemberIdentity]:
        """In the prompt, or as the target of ssh or of an exec."""
        words = set(re.findall(r"\w[\w.-]*", re.split(r"\S*etcd[cu]tl ", call)[0]))
        words |= {word.removeprefix("etcd-") for word in words}
        return [one for one in self._voters if words & one.references]

    def _data_dir(self, member: MemberIdentity) -> str:
        return str(self._state.settings(member).get("data-dir") or "").rstrip("/")


def _place(source: str) -> object:
    """The archive that holds the file, also if that was unpacked, or else its folder."""
    if taken := collected(source):
        return taken.node
    return source.rpartition("!")[0] or re.sub(r"[^/\\]*$", "", source)
