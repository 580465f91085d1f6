"""Completes the times that lack a year or a zone, from the records that have them."""

from etcdlogdoctor.formats.timestamps import Stamp, as_datetime, near

_ZONE_STEP = 900
_MAX_ZONE = 14 * 3600
_MAX_DELAY = 60
_HALF_YEAR = 183 * 86400


class Calendar:
    def __init__(self, now: float) -> None:
        self._anchor = now - _HALF_YEAR + 86400  # so that a day with no year falls in the last twelve months
        self.is_anchored = False
        self._offset: float | None = None  # what to add to a wrapper's time
        self._wrapper_is_late = False

    def learn(self, own: Stamp | None, wrapper: Stamp | None) -> None:
        dated = own if own and own.has_year else wrapper if wrapper and wrapper.has_year else None
        if dated:
            self._anchor, self.is_anchored = dated.seconds, True
        if wrapper and dated is own and own:
            difference = own.seconds - (wrapper.seconds if wrapper.has_year else near(wrapper.seconds, own.seconds))
            self._offset = round(difference / _ZONE_STEP) * _ZONE_STEP
            # A CI log is stamped when it was printed, which says nothing about when it happened.
            self._wrapper_is_late |= abs(difference - self._offset) > _MAX_DELAY or abs(self._offset) > _MAX_ZONE

    def time(self, own: Stamp | None, wrapper: Stamp | None, notes: set[str]) -> float | None:
        """A record's own time beats its wrapper's. What had to be assumed is added to the notes."""
        if own and own.has_year:
            if not own.has_zone:
                notes.add("Times with no zone were taken as UTC.")
            return own.seconds
        stamp = own or (None if self._wrapper_is_late else wrapper)
        if stamp is None:
            return None
        seconds = stamp.seconds
        if not stamp.has_year:
            seconds = near(seconds, self._anchor)
            if not self.is_anchored:
                notes.add(f"Times with no year were taken to be in {as_datetime(seconds).year}.")
        if self._offset is None or self._wrapper_is_late or (own and wrapper and wrapper.has_zone):
            if not stamp.has_zone:
                notes.add("Times with no zone were taken as UTC.")
            return seconds
        return seconds + self._offset
