"""Waiting for a condition, and the error that says the lab itself went wrong."""

import time
from contextlib import suppress


class LabError(Exception):
    """The lab could not set up or produce a fault. It says nothing about the product."""


def wait_until(condition, what, *, timeout=60, interval=0.05):
    """Return the first true value of `condition()`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise LabError(f"waited {timeout} s for {what}")
        time.sleep(interval)
    return value


def wait_for_success(attempt, what, **patience):
    """Repeat something that raises LabError until it does not."""

    def succeeds():
        with suppress(LabError):
            attempt()
            return True
        return False

    wait_until(succeeds, what, **patience)
