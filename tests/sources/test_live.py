import os
import sys
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from etcdlogdoctor.sources import open_stream
from tests.sources.kit import collect, numbered

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs pipes that can be polled")


def flushed_gzip():
    compressor = zlib.compressobj(wbits=31)
    return lambda text: compressor.compress(text.encode()) + compressor.flush(zlib.Z_SYNC_FLUSH)


@pytest.mark.parametrize("encode", [str.encode, lambda text: text.encode("utf-16-be"), flushed_gzip()])
def test_a_line_arrives_while_the_writer_is_silent(encode):
    source, sink = os.pipe()
    # The writer closes first, so that a reader that hangs fails the test and then ends.
    with os.fdopen(source, "rb") as reader, ThreadPoolExecutor(1) as pool, os.fdopen(sink, "wb", 0) as writer:
        writer.write(encode("first line\nsec"))
        log = pool.submit(next, open_stream(reader, "in")).result(30)
        assert pool.submit(next, log.blocks).result(30) == (1, 1, b"first line\n")
        writer.write(encode("ond\n"))
        assert pool.submit(next, log.blocks).result(30) == (2, 2, b"second\n")


@pytest.mark.parametrize("blocking", [True, False])
def test_a_pipe_is_read_to_its_end(blocking):
    source, sink = os.pipe()
    os.set_blocking(source, blocking)

    def send():
        with os.fdopen(sink, "wb") as writer:
            writer.write(numbered(50_000))

    threading.Thread(target=send).start()
    with os.fdopen(source, "rb") as reader:
        assert collect(open_stream(reader, "in")).text == numbered(50_000)
