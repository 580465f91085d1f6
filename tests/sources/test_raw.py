"""Any open file gives all of its bytes."""

import tarfile

import pytest

from etcdlogdoctor.sources import limits
from etcdlogdoctor.sources.raw import read_chunks


def chunks_of(file):
    with file:
        return list(read_chunks(file, lambda _: None))


@pytest.mark.parametrize("width", [100, 100_000, 2 * limits.BLOCK_BYTES])
@pytest.mark.parametrize("end", [b"", b"cut"])
def test_nothing_is_lost_wherever_the_lines_end(tmp_path, width, end):
    data = (b"x" * width + b"\n") * (3 * limits.BLOCK_BYTES // width) + end
    (tmp_path / "a.log").write_bytes(data)
    assert b"".join(chunks_of((tmp_path / "a.log").open("rb"))) == data


def test_a_file_that_tarfile_opened_is_read(tmp_path):
    (tmp_path / "a.log").write_bytes(b"one\n")
    with tarfile.open(tmp_path / "a.tar", "w") as archive:
        archive.add(tmp_path / "a.log", "a.log")
    with tarfile.open(tmp_path / "a.tar") as archive:
        assert chunks_of(archive.extractfile("a.log")) == [b"one\n"]
