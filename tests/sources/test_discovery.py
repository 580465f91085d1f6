import errno
import os
import pickle
import sys
from pathlib import Path

import pytest

from etcdlogdoctor.errors import DoctorError
from etcdlogdoctor.sources import discover, open_file
from tests.sources.kit import collect, read_paths, write

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links and FIFOs")


@pytest.fixture(autouse=True)
def in_tmp(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_order_names_and_sizes():
    write(Path(), {"z": b"1", "d/c": b"22", "d/a/x": b"333", "d/b": b""})
    found = discover([Path("z"), Path("d")])
    assert [(Path(file.name).as_posix(), file.size) for file in found] == [
        ("z", 1),
        ("d/a/x", 3),
        ("d/b", 0),
        ("d/c", 2),
    ]
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_missing_path_is_an_error():
    with pytest.raises(DoctorError, match=r"^nope\.log: "):
        discover([Path("nope.log")])


def test_a_named_file_is_read_even_if_its_folder_would_skip_it():
    reading = read_paths(write(Path("d"), {"x.yaml": b"one\n"}), Path("d/x.yaml"))
    assert (reading.text, reading.skipped) == (b"one\n", [])


@posix
def test_a_file_is_listed_once_under_its_real_name():
    folder = write(Path("d"), {"z.log": b"one\n"})
    (folder / "a.log").symlink_to("z.log")
    (folder / "zz.log").hardlink_to("d/z.log")
    assert [file.name for file in discover([folder, folder])] == ["d/z.log"]
    assert [file.name for file in discover([folder / "z.log", folder / "a.log", folder])] == ["d/z.log"]


@posix
def test_links_are_followed_and_loops_end():
    write(Path(), {"d/a.log": b"one\n", "other/b.log": b"two\n", "outside.log": b"never\n"})
    for link, target in {"d/up": "..", "d/self": "self", "d/there": "../other", "other/back": "../d"}.items():
        Path(link).symlink_to(target)
    reading = read_paths(Path("d"))
    assert (reading.names, reading.losses) == (["d/a.log", "d/there/b.log"], [])


@posix
def test_a_broken_link_is_a_loss_unless_its_log_was_found():
    write(Path(), {"log/pods/kube-system_etcd-a_1/etcd/0.log": b"one\n"})
    Path("log/containers").mkdir()
    for pod in ("etcd-a", "etcd-b"):
        Path(f"log/containers/{pod}_kube-system_etcd-{'0' * 64}.log").symlink_to("gone")
    assert [skip.lost for skip in read_paths(Path("log")).skipped] == [False, True]


@posix
def test_a_fifo_is_read_only_when_named():
    os.mkfifo("fifo")
    assert [skip.lost for skip in discover([Path()])] == [False]
    assert [file.regular for file in discover([Path("fifo")])] == [False]


@posix
def test_a_descriptor_stays_in_this_process():
    with (write(Path(), {"a": b"one\n"}) / "a").open() as handle:
        (file,) = discover([Path(f"/dev/fd/{handle.fileno()}")])
        assert not file.regular
        assert collect(open_file(file)).text == b"one\n"


@pytest.mark.parametrize("method", ["open", "iterdir"])
def test_what_is_unreadable_is_a_loss(method, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    folder = write(Path("d"), {"a.log": b"one\n"})
    with monkeypatch.context() as patch:
        patch.setattr(Path, method, refuse)
        assert read_paths(folder).losses == ["cannot be read: Permission denied"]
