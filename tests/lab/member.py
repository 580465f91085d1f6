"""One etcd process, across all its starts."""

import re
import shutil
import signal
import subprocess
import time
from pathlib import Path

from tests.lab.host import CLIENT_PORT, PEER_PORT
from tests.lab.waiting import LabError, wait_until

READY = "ready to serve client requests"


class Member:
    def __init__(self, host, number):
        self.name = f"n{number}"
        self.address = host.address(number)
        self.client_url = f"http://{self.address}:{CLIENT_PORT}"
        self.log = host.folder / f"{self.name}.log"
        self.process = None
        self.started_at = 0
        peer_url = f"http://{self.address}:{PEER_PORT}"
        self.flags = {
            "name": self.name,
            "data_dir": host.folder / self.name,
            "listen_client_urls": self.client_url,
            "advertise_client_urls": self.client_url,
            "listen_peer_urls": peer_url,
            "initial_advertise_peer_urls": peer_url,
        }
        self.correct_flags = {}  # what an operator who is told to edit the settings changes
        self._host = host
        self._identity = host.identity(number)
        self._run_offset = 0
        self._ids_of_lost_logs = []

    @property
    def peer_url(self):
        return self.flags["initial_advertise_peer_urls"]

    @property
    def data_dir(self):
        return Path(self.flags["data_dir"])

    @property
    def ids(self):
        """The ids under which it has run."""
        log = self.log.read_text() if self.log.exists() else ""
        return [*self._ids_of_lost_logs, *re.findall(r'(?:starting member |"local-member-id":")(\w+)', log)]

    @property
    def running(self):
        return self.process is not None and self.process.poll() is None

    @property
    def gave_up(self):
        """Its latest run ended by itself, and not by a signal."""
        return self.process is not None and self.process.poll() not in (None, -signal.SIGTERM, -signal.SIGKILL)

    def start(self, program="etcd", **flags):
        """Start without waiting. Changed flags stay for later starts, like an edited unit file; None drops one."""
        if self.running:
            raise LabError(f"{self.name} is already running")
        self.flags = {name: value for name, value in (self.flags | flags).items() if value is not None}
        arguments = [f"--{name.replace('_', '-')}={value}" for name, value in self.flags.items()]
        with self.log.open("ab") as log:
            self._run_offset = log.tell()
            self.process = self._host.spawn(
                *self._identity, program, *arguments, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        self.started_at = time.monotonic()
        return self

    def start_and_fail(self, reason, **flags):
        """Start, and require that the process gives up with this reason."""
        self.start(**flags).wait_for(reason).wait_exit()

    def stop(self):
        return self._end(signal.SIGTERM)

    def kill(self):
        return self._end(signal.SIGKILL)

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)

    def wipe(self):
        shutil.rmtree(self.data_dir)
        return self

    def lose_log(self):
        self._ids_of_lost_logs = self.ids
        self.log.unlink()

    def output(self):
        """What the latest start has logged so far."""
        return self.log.read_bytes()[self._run_offset :].decode(errors="replace")

    def wait_for(self, pattern, times=1, **patience):
        """Wait until the latest start has logged this regular expression so many times."""

        def logged():
            ended = not self.running
            found = len(re.findall(pattern, self.output())) >= times
            if ended and not found:
                raise LabError(f"{self.name} exited without logging {pattern!r}:\n{self.output()[-1500:]}")
            return found

        wait_until(logged, f"{self.name} to log {pattern!r}", **patience)
        return self

    def wait_ready(self):
        return self.wait_for(READY).wait_for("serving .*client (requests|traffic)")

    def wait_exit(self):
        wait_until(lambda: not self.running, f"{self.name} to exit")
        return self

    def _end(self, signal_number):
        if self.running:
            self.process.send_signal(signal_number)
        return self.wait_exit()
