"""Where the reading of one stream stands."""

from etcdlogdoctor.formats.record import Record
from etcdlogdoctor.scan.recorder import MatchRecorder
from etcdlogdoctor.scan.summary import Run, Stream
from etcdlogdoctor.scan.undated import UndatedRecords

CLOCK_SLACK = 1.5  # a member's own lines are this much out of order at most; 3.4's raft lines have whole seconds


class Cursor:
    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.undated = UndatedRecords()
        self.recorder = MatchRecorder(stream.runs[0], self.undated)
        self.time: float | None = None
        self.position = self.jumps = 0
        self.changes = 0  # how often the setting may have changed
        self.is_bare = False  # etcd's messages come with no header, as from journalctl -o cat

    def current_setting(self) -> object:
        """All that the effect of a record depends on, besides itself and its time."""
        recorder, run = self.recorder, self.recorder.run
        return recorder, recorder.armed, recorder.last_words, run.phase, run.id, self.stream.is_mixed, self.jumps

    @property
    def segment(self) -> tuple[str, int]:
        return self.stream.label, self.jumps

    def move_to(self, run: Run) -> None:
        self.recorder.end_floods()
        self.recorder = MatchRecorder(run, self.undated)

    @property
    def is_ending(self) -> bool:
        return self.recorder.run.phase == "stopping" or self.recorder.run.has_just("crash")

    def jumps_back_to(self, time: float | None) -> bool:
        jumped = time is not None and self.time is not None and time < self.time - CLOCK_SLACK
        self.time, self.jumps = time or self.time, self.jumps + jumped
        return jumped

    def recognise(self, record: Record, *, is_familiar: bool, is_certain: bool) -> None:
        """Take a line with no header as etcd's if it is one of its ordinary messages, or stands among them."""
        if record.speaker == "text" and record.stack and self.recorder.run.records:
            record.speaker = "etcd"
        elif record.speaker == "text" and (is_familiar or self.is_bare):
            self.is_bare |= is_certain
            record.speaker, record.assumed = "etcd", not self.is_bare
        elif record.speaker == "etcd" and record.level and not record.stack:
            self.is_bare = False
        if record.speaker == "etcd" and record.stack:
            record.time = record.time or self.time
