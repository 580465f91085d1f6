"""Places the records of one stream that have no time between those that have one.

A paste may give a supervisor's whole log first, with no times, and then etcd's. The two count the same starts, so what
the supervisor says after its second launch belongs after etcd's second start.
"""

from etcdlogdoctor.scan.episodes import Episode

LAUNCH = "service[etcd](Running): Started task"  # Talos, whose console shows no times


class UndatedRecords:
    def __init__(self) -> None:
        self.time: float | None = None  # the latest that was seen
        self._waiting: dict[int, Episode] = {}
        self._launches = self._starts = 0
        self._of_later_runs: dict[int, tuple[int, Episode]] = {}  # each with the launch that it follows

    def add(self, episode: Episode) -> None:
        episode.undated_after, episode.undated_before = self.time, None
        self._waiting[id(episode)] = episode
        self._of_later_runs.pop(id(episode), None)
        if self.time is None and self._launches > 1:
            self._of_later_runs[id(episode)] = self._launches, episode

    def pass_time(self, time: float) -> None:
        while self._waiting:
            self._waiting.popitem()[1].undated_before = time
        self.time = time

    def pass_launch(self) -> None:
        self._launches += 1

    def pass_start(self, time: float | None) -> None:
        self._starts += 1
        for launch, episode in self._of_later_runs.values():
            if time and launch == self._starts and episode.last is None:
                episode.undated_after, episode.undated_before = time, None
