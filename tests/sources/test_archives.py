import tarfile
import zipfile

import pytest

from etcdlogdoctor.sources import discover, limits, open_file
from tests.sources.kit import COMPRESSORS, collect, numbered, read, read_paths, tar_of, write, zip_of

gz = COMPRESSORS["gzip"]
EACH = pytest.mark.parametrize("pack", [tar_of, zip_of])
TWO = {"a.log": b"one\n", "b.log": b"two\n"}


def test_nested_names():
    reading = read(gz(tar_of({"./d/a.log": b"one\n", "d/more.zip": zip_of({"e/b.log.gz": gz(b"two\n")})})))
    assert reading.names == ["in!d/a.log", "in!d/more.zip!e/b.log.gz"]
    assert (reading.lines, reading.skipped) == ([(1, b"one"), (1, b"two")], [])


@pytest.mark.parametrize("format", [tarfile.GNU_FORMAT, tarfile.PAX_FORMAT, tarfile.USTAR_FORMAT])
def test_tar_formats_with_long_names(format):
    name = "d" * 90 + "/" + "é" * 40
    assert read(tar_of({name: b"one\n"}, format)).names == [f"in!{name}"]


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA])
def test_zip_methods(method):
    reading = read(zip_of({"a": numbered(5000), "empty": b""}, method))
    assert (reading.text, reading.skipped) == (numbered(5000), [])


def test_concatenated_tars():
    reading = read(tar_of({"a": b"one\n"}) + tar_of({"b": b"two\n"}))
    assert (reading.text, reading.skipped) == (b"one\ntwo\n", [])


def test_tar_links_and_folders_are_no_loss():
    link, folder = tarfile.TarInfo("link.log"), tarfile.TarInfo("d")
    link.type, link.linkname, folder.type = tarfile.SYMTYPE, "a.log", tarfile.DIRTYPE
    reading = read(folder.tobuf() + link.tobuf() + tar_of(TWO))
    assert reading.text == b"one\ntwo\n"
    assert [(skip.source, skip.lost) for skip in reading.skipped] == [("in!link.log", False)]


def test_the_holes_of_a_sparse_file_cost_nothing():
    header = tarfile.TarInfo("a.log")
    header.size = 4
    header.pax_headers = {"GNU.sparse.map": f"{2**40},4", "GNU.sparse.size": str(2**40 + 4)}
    reading = read(header.tobuf() + b"one\n".ljust(512, b"\0") + tar_of({"b.log": b"two\n"}))
    assert (reading.text, reading.skipped) == (b"one\ntwo\n", [])


def header_of(kind=b"0", size=0, name="a.log", **at):
    """With the given bytes at offsets such as `_124`, and a checksum that fits them."""
    info = tarfile.TarInfo(name)
    info.type, info.size = kind, size
    header = bytearray(info.tobuf(tarfile.GNU_FORMAT))
    for offset, data in {**at, "_148": b" " * 8}.items():
        header[int(offset[1:]) : int(offset[1:]) + len(data)] = data
    header[148:155] = b"%06o\0" % sum(header)
    return bytes(header)


def entry_of(kind, content, **at):
    return header_of(kind, len(content), **at) + content + bytes(-len(content) % 512)


def signed(header):
    return header[:148] + b"%06o" % (int(header[148:154], 8) - 256 * sum(byte > 127 for byte in header)) + header[154:]


ONE = b"one\n".ljust(512, b"\0")
SPARSE_1 = entry_of(b"x", b"22 GNU.sparse.major=1\n25 GNU.sparse.name=a.log\n")
MORE_MAP = b"1" * 504 + b"\1" + bytes(7)
FORMS = {
    "a size in binary": header_of(_124=b"\x80" + (4).to_bytes(11)) + ONE,
    "a size with spaces": header_of(_124=b"          4 ") + ONE,
    "a size from pax": entry_of(b"x", b"10 size=4\n") + header_of() + ONE,
    "GNU's times in place of a prefix": header_of(size=4, _345=b"15315334266\0") + ONE,
    "a signed checksum": signed(header_of(size=4, _265="é".encode())) + ONE,
    "a sum of over 16 bits": header_of(size=4, _157=b"\xff" * 100, _265=b"\xff" * 64, _346=b"\xff" * 150) + ONE,
    "a global header": entry_of(b"g", b"13 comment=x\n") + entry_of(b"0", b"one\n"),
    "an empty pax header": entry_of(b"x", b"") + entry_of(b"0", b"one\n"),
    "a field within a field": entry_of(b"x", b"24 comment=\n11 path=no\n\n") + entry_of(b"0", b"one\n"),
    "an old folder": header_of(b"\0", name="d/") + entry_of(b"\0", b"one\n"),
    "a folder with a size": header_of(b"5", 4096, name="d") + entry_of(b"0", b"one\n"),
    "GNU's sparse map": header_of(b"S", 4, _345=b"1", _482=b"\1") + MORE_MAP + b"1".ljust(512, b"\0") + ONE,
    "pax's sparse map": SPARSE_1 + entry_of(b"0", (b"200\n" + b"0\n" * 400).ljust(1024, b"\0") + b"one\n", name="x"),
}
DAMAGE = {
    "a negative size": header_of(_124=b"-0000001000\0"),
    "a negative size in binary": header_of(_124=b"\xff" * 12),
    "a negative size from pax": entry_of(b"x", b"13 size=-512\n") + header_of(),
    "an endless size from pax": entry_of(b"x", b"5011 size=" + b"9" * 5000 + b"\n") + header_of(),
    "a field of no length": entry_of(b"x", b"0 path=a\n") + header_of(),
    "a field that is too long": entry_of(b"x", b"99 path=a\n") + header_of(),
    "a name for no entry": entry_of(b"L", b"a.log") + bytes(1024),
    "a link's target for no entry": entry_of(b"K", b"a.log") + bytes(1024),
    "names without end": entry_of(b"L", b"a.log") * 17 + header_of(),
    "a sparse map that runs over": SPARSE_1 + entry_of(b"0", b"9999\n"),
}


@pytest.mark.parametrize("step", [100, 1 << 16])
@pytest.mark.parametrize("form", FORMS)
def test_forms_of_tar_headers(form, step):
    reading = read(FORMS[form] + tar_of({"b.log": b"two\n"}), step)
    assert (reading.names, reading.text, reading.skipped) == (["in!a.log", "in!b.log"], b"one\ntwo\n", [])


@pytest.mark.parametrize("damage", DAMAGE)
def test_tar_headers_that_make_no_sense(damage):
    reading = read(entry_of(b"0", b"one\n") + DAMAGE[damage] + tar_of({"b.log": b"two\n"}))
    assert (reading.text, len(reading.losses)) == (b"one\n", 1)
    assert "damaged header" in reading.losses[0]


def test_a_tar_entry_of_an_unknown_kind_is_passed_over_with_its_content():
    reading = read(entry_of(b"D", b"listing\n") + tar_of(TWO))
    assert (reading.text, [skip.source for skip in reading.skipped]) == (b"one\ntwo\n", ["in!a.log"])


@pytest.mark.parametrize("form", ["GNU's sparse map", "pax's sparse map"])
def test_the_blocks_of_a_sparse_map_count_as_entries(form, monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES", 1)
    assert "entries" in read(FORMS[form] + bytes(1024)).losses[0]


@pytest.mark.parametrize(
    ("cut", "text"), [(1024, b"one\n"), (1100, b"one\n"), (1538, b"one\ntw\n"), (2048, b"one\ntwo\n")]
)
def test_a_cut_tar_is_reported_wherever_the_cut_is(cut, text):
    reading = read(tar_of(TWO)[:cut])
    assert reading.text == text
    assert "cut short" in reading.losses[0]


def test_a_damaged_tar_header_is_not_taken_for_the_end():
    data = bytearray(tar_of(TWO))
    data[1030] ^= 1
    reading = read(bytes(data))
    assert reading.text == b"one\n"
    assert "damaged" in reading.losses[0]


def test_the_checksum_after_a_tar_is_checked():
    assert "gzip data is cut short" in read(gz(tar_of(TWO))[:-3]).losses[0]


@EACH
def test_a_bad_entry_does_not_stop_the_rest(pack):
    reading = read(pack({"a.gz": gz(numbered(99))[:20], "b": b"two\n"}))
    assert reading.text.endswith(b"two\n")
    assert [skip.source for skip in reading.skipped if skip.lost] == ["in!a.gz"]


def test_a_cut_zip():
    assert "cut short" in read(zip_of(TWO)[:-30]).losses[0]


@pytest.mark.parametrize(
    ("offset", "value", "advice"), [(8, 1, "password"), (10, 9, "not supported"), (16, 0, "damaged")]
)
def test_a_zip_entry_that_cannot_be_read(offset, value, advice):
    data = bytearray(zip_of(TWO))
    data[data.index(b"PK\1\2") + offset] = value
    reading = read(bytes(data))
    assert reading.text == b"two\n"
    assert advice in reading.losses[0]


@EACH
def test_entry_limit(pack, monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES", 1)
    reading = read(pack(TWO))
    assert reading.text == b"one\n"
    assert "entries" in reading.losses[0]


@EACH
def test_index_limit(pack, monkeypatch):
    monkeypatch.setattr(limits, "INDEX_BYTES", 600)
    assert "over 600 bytes" in read(pack({"n" * 700: b"one\n"})).losses[0]


def test_the_entries_of_a_zip_share_one_budget(monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION_BYTES", 150_000)
    monkeypatch.setattr(limits, "EXPANSION_RATIO", 1)
    reading = read(zip_of({f"{n}.log": b"x" * 100_000 for n in range(9)}))
    assert len(reading.logs) == 2
    assert "expands to over" in reading.losses[0]


def test_only_a_zip_that_cannot_be_sought_is_held_in_memory(tmp_path, monkeypatch):
    data = zip_of(TWO)
    monkeypatch.setattr(limits, "ZIP_IN_MEMORY_BYTES", len(data))
    assert read(tar_of({"1.zip": data, "2.zip": data})).text == b"one\ntwo\n" * 2
    monkeypatch.setattr(limits, "ZIP_IN_MEMORY_BYTES", 10)
    assert "save it as a file" in read(data).losses[0]
    assert read_paths(write(tmp_path, {"a.zip": data})).text == b"one\ntwo\n"


@EACH
def test_progress_adds_up_to_the_file_size(pack, tmp_path):
    data = pack({"a.log": numbered(999), "b.yaml": numbered(999)})
    steps = []
    collect(open_file(discover([write(tmp_path, {"bundle": data})])[0], steps.append))
    assert sum(steps) == len(data)


def test_a_name_that_is_not_unicode_can_be_printed():
    assert read(tar_of({"a\udcff.log": b"one\n"}, tarfile.GNU_FORMAT)).names == ["in!a\\udcff.log"]
