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
