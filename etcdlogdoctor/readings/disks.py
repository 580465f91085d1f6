"""What df prints, of space or of inodes."""

from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.readings.output import Answer, FileSystem, Malformed
from etcdlogdoctor.readings.passages import Found, Passage

_HEADING = lazy(
    r"Filesystem\s+(?:Type\s+)?(?:(?P<block>\d{1,7}[KMG]?|1B)-blocks|Size|(?P<inodes>Inodes))\s.*Mounted\son"
)
_AMOUNT = r"-?\d{1,18}(?:[.,]\d{1,3})?(?:[kKMGTPE]i?|Bi)?"
_ROW = lazy(rf"(?:.{{0,300}}?\s)??({_AMOUNT})\s+({_AMOUNT})\s+({_AMOUNT})\s+(?:\d{{1,3}}%|-)\s[^/]*+(/.*)")
_DEVICE = lazy(r"/dev/\S+|\S+:/\S*")  # a long one stands on a line of its own
_BEGUN = lazy(rf"/dev/\S+\s+(?:\w+\s+)?{_AMOUNT}(?:\s|$)")


class DiskSpace(Passage):
    name = "output of df"

    @staticmethod
    def begins(text: str) -> bool:
        return _HEADING.fullmatch(text) is not None

    def take(self, number: int, text: str) -> bool:
        is_row = bool(_ROW.fullmatch(text) or _BEGUN.match(text))
        self.lines += [(number, text[:2000])] * is_row
        return is_row or not text or bool(_DEVICE.fullmatch(text)) or text.startswith("df: ")

    def answers(self) -> Found:
        heading = _HEADING.fullmatch(self.lines[0][1])
        block, of_inodes = (heading["block"], bool(heading["inodes"])) if heading else (None, False)
        for number, text in self.lines[1:]:
            if not (row := _ROW.fullmatch(text)):
                raise Malformed("it is cut off")
            unit = _amount(block.removesuffix("B"), 1) if block else 1
            used, free = _amount(row[2], unit), max(0, _amount(row[3], unit))
            system = FileSystem(row[4], used, free)
            yield "inodes" if of_inodes else "disk", Answer(number, " ".join(text.split()), file_system=system)


def _amount(text: str, unit: int) -> int:
    number = text.rstrip("kKMGTPEiB")
    suffix = text[len(number) :][:1].upper()
    return int(float(number.replace(",", ".")) * (1024 ** "BKMGTPE".index(suffix) if suffix else unit))
