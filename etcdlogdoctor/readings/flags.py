"""etcd's settings, from a pod's manifest or description, a unit, or an environment or configuration file."""

import re

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.readings.output import Answer
from etcdlogdoctor.readings.passages import Found, Passage

# Only these are kept, so no password or token is.
_ETCDS_OWN = ("initial-advertise-peer-urls", "advertise-client-urls")
_FILES = ("cert-file", "key-file", "trusted-ca-file")
_KEPT = {"name", "data-dir", "wal-dir", "quota-backend-bytes", *_ETCDS_OWN, *_FILES, *(f"peer-{f}" for f in _FILES)}

_FLAG_LINE = lazy(r"""(?:- |ExecStart=\S*etcd )?["']?--[a-z]""")
_FLAG = lazy(r"""(?<![\w-])--([a-z-]++)[= ]["']?([^\s"'\\-][^\s"']*)""")
_VARIABLE = lazy(r"""(?:export |Environment=["']?)?ETCD_([A-Z_]+)=["']?([^\s"']*)""")
_KEY = lazy(r"""([a-z]+(?:-[a-z]+)*):(?: +["']?([^\s"']*).*)?$""")
_UNEXPANDED = lazy(r"[$%{<]")


class Flags(Passage):
    """An unbroken list of flags, of variables or of keys. Its lines are for the rules too."""

    name = "configuration"
    is_only_state = False

    def __init__(self, number: int, text: str) -> None:
        super().__init__(number, text)
        self._form = _form_of(text)

    @staticmethod
    def begins(text: str) -> bool:
        form = _form_of(text)
        return form is not None and (form is not _KEY or text.partition(":")[0] in _KEPT)

    def take(self, number: int, text: str) -> bool:
        if not text or re.match(r"#(?! *(?:\S*/)?(?:etcd(?:ctl|utl)|cat|curl) )|\[\w+\]$", text):
            return self._form is not _FLAG_LINE  # a comment, and not root's prompt
        is_own = _form_of(text) is self._form
        self.lines += [(number, text)] * is_own
        return is_own

    def answers(self) -> Found:
        settings: dict[str, str] = {}
        prefix = ""
        for key, value in (pair for _, text in self.lines for pair in self._pairs(text)):
            if key.endswith("-transport-security"):
                prefix = "peer-" * key.startswith("peer")
            key = prefix + key if key in _FILES else key
            if key in _KEPT and value and settings.setdefault(key, value[:2000]) != value:
                return  # several members' settings with nothing between them
        settings = {key: value for key, value in settings.items() if not _UNEXPANDED.search(value)}
        peer_urls, client_urls = (tuple(filter(None, settings.get(key, "").split(","))) for key in _ETCDS_OWN)
        if peer_urls or client_urls:
            number, text = self.lines[0][0], f"the settings of {settings.get('name', 'a member')}"
            yield "settings", Answer(number, text, peer_urls=peer_urls, client_urls=client_urls, settings=settings)

    def _pairs(self, text: str) -> list[tuple[str, str]]:
        if self._form is _FLAG_LINE:
            return _FLAG.findall(text)
        found = self._form.match(text) if self._form else None
        return [(found[1].lower().replace("_", "-"), found[2] or "")] if found else []


def _form_of(text: str) -> re.Pattern[str] | None:
    return next((form for form in (_FLAG_LINE, _VARIABLE, _KEY) if form.match(text)), None)
