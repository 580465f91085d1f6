import tracemalloc

from etcdlogdoctor.formats import signs
from etcdlogdoctor.formats.signs import Signs


def test_a_sign_is_found_wherever_a_window_ends(monkeypatch):
    monkeypatch.setattr(signs, "_WINDOW", 8)
    search = Signs(["etcd", ":2379"])
    for at in range(20):
        assert search.lines_in(b" " * at + b"\n:2379 etcd\n\n") == {at + 1: b":2379 etcd\n"}
        assert search.lines_in(b" " * at + b"\n:2379\n") == {at + 1: b":2379\n"}
    assert not search.occur_in(b"etc d" * 20)


def test_a_block_that_is_nothing_but_signs_takes_little_memory():
    search, data = Signs(["&"]), b"&" * (1 << 20)
    tracemalloc.start()
    is_found = search.occur_in(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert is_found
    assert peak < 20 << 20
