"""Every limit on what one line may hold. Past one, the rest of the line is skipped and reported as lost."""

MAX_TEXT = 1 << 20  # characters in one message
MAX_JOINED = 64 << 20  # characters, over all records that are spread over lines and still unfinished
MAX_DEPTH = 40  # of envelopes and JSON
MAX_PER_LINE = 50_000  # records, or lines inside envelopes
MAX_CONTAINERS = 1_000_000  # JSON objects and lists; these two keep a parsed line within memory
MAX_VALUES = 4_000_000
MAX_BROKEN_OBJECTS = 500
MAX_REREAD = 512 << 20  # characters; each broken object may cost a pass over its line


class TooComplex(Exception):
    """The rest of the line cannot be read in reasonable time or memory. The message tells the user why."""
