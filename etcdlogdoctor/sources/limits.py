"""Every limit on input. Past one, the rest is skipped and reported as lost."""

KIB = 1 << 10
MIB = 1 << 20
GIB = 1 << 30

BLOCK_BYTES = 2 * MIB  # read and handed on at a time
BLOCK_LINES = 15_000  # a block with more is halved, since the scan needs memory for each
SNIFF_BYTES = 64 * KIB  # looked at to tell what a file is
LINE_BYTES = 64 * MIB  # a whole JSON export can be one line; no smaller than BLOCK_BYTES
BREAKS_PER_BLOCK = 1000  # breaks inside lines; past this, line numbers are approximate until the block ends

# These count for one file or stream, with all that is nested in it.
NESTING = 8  # layers of compression and archives; a .tar.gz is two
ENTRIES = 250_000
FREE_EXPANSION_BYTES = GIB  # unpacked whatever the ratio
EXPANSION_RATIO = 500  # and this many bytes more for each byte read
LINE_COST_BYTES = 32  # a shorter line counts as this much expansion, since each line takes time
SHORT_LINE_BYTES = 16  # no log has lines as short as this on average
SHORT_LINE_COST_BYTES = 4 * KIB  # so each of those that is not blank counts as this much
REPEATED_LINES = 30_000  # in blocks that say the same over and over; later such lines are passed over
REPEATED_COST = 8  # and count this many times more as expansion
MEMBER_COST_BYTES = 4 * KIB  # and so does each gzip member or zstd frame, even an empty one
ZIP_IN_MEMORY_BYTES = 256 * MIB  # a zip's index is at its end, so one that cannot be sought is held whole

INDEX_BYTES = 32 * MIB  # a zip's index, or one tar header
PATH_CHARACTERS = 1024  # of a longer path inside an archive, only the end is kept
WINDOW_BYTES = 256 * MIB  # the memory that an xz or zstd stream may ask for


def in_words(size: int) -> str:
    for unit, name in ((GIB, "GiB"), (MIB, "MiB"), (KIB, "KiB")):
        if size % unit == 0:
            return f"{size // unit} {name}"
    return f"{size} bytes"
