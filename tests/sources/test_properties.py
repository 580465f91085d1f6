from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sources.kit import COMPRESSORS, numbered, read, tar_of, zip_of

LAYERS = {**COMPRESSORS, "tar": lambda data: tar_of({"inner": data}), "zip": lambda data: zip_of({"inner": data})}
stacks = st.lists(st.sampled_from(sorted(LAYERS)), max_size=4)
steps = st.sampled_from([1, 2, 3, 7, 511, 1 << 16])
lines = st.lists(st.text(st.characters(exclude_categories=["C"]), max_size=12), max_size=8)


def packed(data, stack):
    for layer in stack:
        data = LAYERS[layer](data)
    return data


@settings(max_examples=200)
@given(
    lines,
    st.sampled_from(["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]),
    st.sampled_from(["", "\ufeff"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    stacks,
    steps,
)
def test_no_wrapping_or_chunking_changes_the_lines(texts, encoding, mark, end, stack, step):
    texts = [f"a log line, mostly ASCII: {text}" for text in texts]
    reading = read(packed((mark + "".join(text + end for text in texts)).encode(encoding), stack), step)
    assert reading.lines == [(number, text.encode()) for number, text in enumerate(texts, 1)]
    assert not reading.skipped


@given(st.lists(st.sampled_from([b"text", b"\xff", b"\n", b"\r", b"\r\n", b"\0" * 3])), steps)
def test_no_chunking_changes_damaged_text(pieces, step):
    data = b"first line\n" + b"".join(pieces)
    assert read(data, step).lines == read(data).lines


@given(st.sampled_from([b"", b"\x1f\x8b\x08", b"PK\3\4", b"\xff\xfe", b"\x28\xb5\x2f\xfd"]), st.binary(), stacks, steps)
def test_arbitrary_bytes_are_read_or_reported(start, data, stack, step):
    reading = read(packed(start + data, stack), step)
    assert reading.logs or reading.skipped


@settings(max_examples=300)
@given(stacks, st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 255)), max_size=4), st.integers(0, 3000))
def test_damage_to_any_layer_never_raises(stack, changes, cut):
    data = bytearray(packed(numbered(20), stack[:2]))
    for position, value in changes:
        data[position % len(data)] = value
    reading = read(packed(bytes(data[: cut or None]), stack[2:]))
    numbers = [number for number, _ in reading.lines]
    assert numbers == sorted(numbers)


@given(stacks.filter(bool), st.integers(0, 2000))
def test_a_cut_is_never_silent(stack, cut):
    data = packed(numbered(20), stack)
    signature = 512 if stack[-1] == "tar" else 10
    reading = read(data[: signature + cut % (len(data) - signature)])
    assert reading.losses or reading.text == numbered(20)
