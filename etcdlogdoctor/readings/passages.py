"""The formats that take several lines: tables, fields and JSON."""

import json
from collections.abc import Iterator
from typing import Any

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.readings.answers import Row, answer_of, command_of, key_of
from etcdlogdoctor.readings.output import Answer, Command, Malformed

Found = Iterator[tuple[Command, Answer]]

_BORDER = lazy(r"[-+=|:─━┌┬┐├┼┤└┴┘ ]{8,}")
_BAR = lazy(r"[|│]")
_FIELD = lazy(r'"(\w+)" :(?: (.*))?')
_FIELD_BEGUN = lazy(r'"\w*"?')
_JSON_START = lazy(
    r'(?:\[\s*)?\{\s*"(?:Endpoint"\s*:\s*"[^"]*",\s*"(?:Status|HashKV)"'
    r'|endpoint"\s*:\s*"[^"]*",\s*"(?:health"|error"\s*:\s*"(?>[^"\\]|\\.)*+",\s*"health")'
    r'|(?:Status|HashKV)"\s*:\s*\{\s*"(?:header|dbSize|compact_revision)"'
    r'|health"\s*:\s*(?:true|false),\s*"(?:endpoint|took)"|members"\s*:\s*\[\s*\{\s*"ID")'
    r'|\[\{"endpoint":[^,]*(?:,[^:]*)?$'  # cut off
    r'|\[\{"id":\d+,"peerURLs"'  # a peer's /members
    r'|\[\{"Endpoint"|\{\s*"alarms"\s*:\s*\[\s*\{\s*"memberID"|\{\s*"(?:header"\s*:\s*\{\s*"cluster_id|hash"\s*:\s*\d+,\s*"revision)"'
)
_JSON_LINE = lazy(r'[\[\]{}]|"')
_STRING = lazy(r'"(?>[^"\\]|\\.)*+"')
_LONG_ID = lazy(r'"(?:cluster_id|member_id|ID)"\s*:\s*(\d{17,20})\b')


class Passage:
    """Takes lines while they are its own, and then gives what they say. It raises Malformed after what is sound."""

    name = ""
    is_only_state = True  # so the rules for logs need not see it

    def __init__(self, number: int, text: str) -> None:
        self.lines = [(number, text)]

    def take(self, number: int, text: str) -> bool:
        raise NotImplementedError

    def answers(self) -> Found:
        raise NotImplementedError


def is_border(text: str) -> bool:
    return _BORDER.fullmatch(text) is not None and ("-" in text or "─" in text)


class Table(Passage):
    name = "table"

    def __init__(self, number: int, text: str, *, is_framed: bool) -> None:
        super().__init__(number, text)
        self._keys = [key_of(cell) for cell in _cells(text)]
        self._is_framed, self._is_closed = is_framed, False

    @staticmethod
    def begins(text: str) -> bool:
        return text[0] in "|│" and text.isupper() and _command_of_heading(text) is not None

    def take(self, number: int, text: str) -> bool:
        if not text or self._is_closed:
            return not text
        if is_border(text):
            self._is_closed = len(self.lines) > 1
        elif text[0] in "|│" and not self.begins(text):
            self.lines.append((number, text))
        else:
            return False
        return True

    def answers(self) -> Found:
        command = _command_of_heading(self.lines[0][1])
        rows: list[tuple[int, str, dict[str, str]]] = []
        is_whole = len(self.lines) > 1 and (self._is_closed or not self._is_framed)
        for number, text in self.lines[1:]:
            cells = _cells(text)
            if len(cells) != len(self._keys) or text[-1] not in "|│":
                is_whole = False
            elif cells[0] or not rows:
                rows.append((number, text, dict(zip(self._keys, cells, strict=True))))
            else:  # a long cell goes on in the next row
                first, written, row = rows.pop()
                row = {key: f"{row[key]} {cell}".strip() for key, cell in zip(self._keys, cells, strict=True)}
                rows.append((first, f"{written} {' '.join(filter(None, cells))}", row))
        for number, text, row in rows:
            if command:
                yield command, answer_of(command, row, number, " ".join(text.split()))
        if not is_whole:
            raise Malformed("it is cut off, or its rows are wrapped")


def _cells(text: str) -> list[str]:
    return [cell.strip() for cell in _BAR.split(text)[1:-1]]


def _command_of_heading(text: str) -> Command | None:
    return command_of([key_of(cell) for cell in _cells(text)])


class Fields(Passage):
    name = "list of fields"

    @staticmethod
    def begins(text: str) -> bool:
        return text.startswith(('"ClusterID" : ', '"Endpoint" : ', '"Hash" : '))

    def take(self, number: int, text: str) -> bool:
        if text and not _FIELD.fullmatch(text) and not _FIELD_BEGUN.fullmatch(text):
            return False
        self.lines.append((number, text))
        return True

    def answers(self) -> Found:
        cluster_id = None  # a member list gives it once, before the first member
        has_answered = False
        last = next(text for _, text in reversed(self.lines) if text)
        is_cut = not _FIELD.fullmatch(last) or last.replace('\\"', "").count('"') % 2 == 1
        rows = list(self._rows())
        for number, text, row in rows[:-1] if is_cut else rows:
            cluster_id = row.setdefault("clusterid", cluster_id)
            if command := command_of(row):
                has_answered = True
                yield command, answer_of(command, row, number, text)
            elif "key" not in row:  # a header alone is the answer to many a command
                is_cut |= has_answered or bool(row.keys() & {"version", "endpoint", "name"})
        if is_cut and not any("key" in row for _, _, row in rows):
            raise Malformed("it is cut off")

    def _rows(self) -> Iterator[tuple[int, str, dict[str, Any]]]:
        lines: list[tuple[int, str]] = []
        for number, text in [*self.lines, (0, "")]:
            if lines and (not text or text.startswith('"ClusterID"')):
                row: dict[str, Any] = {}
                for found in filter(None, (_FIELD.fullmatch(field) for _, field in lines)):
                    key, value = key_of(found[1]), (found[2] or "").strip('"')
                    row[key] = f"{row[key]},{value}" if key in row and key.endswith("urls") else value
                yield lines[0][0], ", ".join(field for _, field in lines), row
                lines = []
            lines += [(number, text)] if text else []


class Json(Passage):
    name = "JSON"

    def __init__(self, number: int, text: str) -> None:
        super().__init__(number, text)
        self._depth = _nesting(text)

    @staticmethod
    def begins(opening: str) -> bool:
        """`opening` is this line and the next few."""
        return _JSON_START.match(opening) is not None

    def take(self, number: int, text: str) -> bool:
        is_one_line = len(self.lines[0][1]) > 2
        if self._depth <= 0 or is_one_line or not _JSON_LINE.match(text) or text.startswith('{"level"'):
            return False
        self.lines.append((number, text))
        self._depth += _nesting(text)
        return True

    def answers(self) -> Found:
        text = "\n".join(text for _, text in self.lines)
        try:
            document = json.loads(text)
        except (ValueError, RecursionError):
            raise Malformed("it is cut off or not valid") from None
        ids = set(_LONG_ID.findall(text))  # one true id in a hundred ends in 00 too
        if len(ids) > 1 and all(one.endswith("00") for one in ids):
            raise Malformed("its ids were rounded, as old versions of jq do")
        starts = [number for number, line in self.lines if line.startswith(('"Endpoint"', '"endpoint"', '"ID"'))]
        for at, (item, row) in enumerate(_rows_of(document)):
            command = command_of(row)
            if command is None:
                raise Malformed("a part of it is missing")
            number = starts[at] if at < len(starts) else self.lines[0][0]
            yield command, answer_of(command, row, number, json.dumps(item, separators=(",", ":")))


def _nesting(text: str) -> int:
    bare = _STRING.sub("", text)
    return bare.count("{") + bare.count("[") - bare.count("}") - bare.count("]")


def _rows_of(document: Any) -> Iterator[tuple[Any, Row]]:
    """JSON leaves out what is zero or empty, such as the leader of a member that has none."""
    if isinstance(document, list) or "endpoint" in map(key_of, document):  # jq '.[]' prints the items alone
        items = document if isinstance(document, list) else [document]
        yield from ((item, {"leader": 0, "errors": [], **_flat(item)}) for item in items)
    elif "hash" in document:
        yield document, _flat(document)
    else:
        cluster_id = _flat(document.get("header", {})).get("clusterid")
        items = document.get("members") or document.get("alarms") or []
        if not isinstance(items, list):
            raise Malformed("a part of it is missing")
        yield from ((item, {"clusterid": cluster_id, **_flat(item)}) for item in items)


def _flat(item: Any) -> dict[str, Any]:
    if not isinstance(item, dict):
        raise Malformed("a part of it is missing")
    row: dict[str, Any] = {}
    for name, value in item.items():
        row |= _flat(value) if name in ("Status", "HashKV", "header") else {key_of(name): value}
    return row
