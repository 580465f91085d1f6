"""Picks state out of the lines of one file, among prompts, errors and log lines."""

import re

from etcdlogdoctor.formats.typography import plain
from etcdlogdoctor.patterns import lazy
from etcdlogdoctor.readings.certificates import OpensslText, Pem, PrivateKey, file_named_in, role_of
from etcdlogdoctor.readings.disks import DiskSpace
from etcdlogdoctor.readings.flags import Flags
from etcdlogdoctor.readings.metrics import Scrape
from etcdlogdoctor.readings.output import OF_NODE, Answer, Command, Malformed, Output, is_endpoint
from etcdlogdoctor.readings.passages import Fields, Json, Passage, Table, is_border
from etcdlogdoctor.readings.plain import is_cut_off, plain_answer
from etcdlogdoctor.readings.probes import api_server_answer, probe_answer
from etcdlogdoctor.readings.resources import Resources
from etcdlogdoctor.readings.runtimes import ContainerList, TalosService
from etcdlogdoctor.readings.signs import is_log_line, notes_time_of_collection
from etcdlogdoctor.readings.times import zoned_time
from etcdlogdoctor.sources.collection import collected
from etcdlogdoctor.sources.layouts import is_named_for_a_resource

MAX_ANSWERS = 2000  # in one file; beyond that the oldest outputs are forgotten
_MAX_PASSAGE = 20_000  # lines
_MAX_LINE = 1 << 16
_LOOKAHEAD = 5

_PROMPT = lazy(r"(?:\[[^\]]{1,100}\]|[\w.@:~/()-]{0,100}(?: [~/]\S{0,100} )?)[$#%❯](?: |$)")
_ASKED = lazy(r"\b(?:endpoint (?:status|health|hashkv)|member list|alarm (?:list|disarm)|snapshot status)\b")
_REVISION = lazy(r"--rev[= ]([1-9]\d{0,17})\b")
_TURNED_AWAY = lazy(r"x509: |tls: |no such host")
_RETRY = lazy(r'\{"level":"warn","ts":"([^"]+)".{0,200}retry_interceptor')
_REFUSED = lazy(r"dial tcp (\S+): (?:connect|getsockopt): connection refused")
_HEADING = lazy(r"[* ]*==> (.+) <==$|==== (?:START|END) logs ")
_PLAIN_LINE = lazy(r"\S{1,270}(?:, | is (?:un)?healthy| has no etcd)|Failed to get the |memberID:|alarm:")
_RESOURCE = lazy(rb'\s*(?:---|(?:apiVersion|kind|metadata|node):|\{\s*"(?:apiVersion|kind|metadata)")')
_TOOL_FAILED = lazy(r"Error: |panic: |unexpected fault address|fatal error: ")
_ETCDCTLS_FRAME = lazy(r"\S*/etcdctl/(?:v3/)?ctlv3/")
_CUT_HEADING = lazy(r"[|│] +ENDPOINT\b[A-Z |│]*(?<![|│])")
_ENDS_TRACE = lazy(r"[{\[\d]\S*(?:\"|\d[-/:]\d|/)|[IWEF]\d{4} |[A-Z][a-z]{2} [ \d]\d |time=|==")  # a log's line


class StateReader:
    def __init__(self, source: str, now: float) -> None:
        self._source, self._now = source, now
        self._notes_time = notes_time_of_collection(source)
        self.collected: list[float] = []  # the times that such a file gives
        self._is_named_for_alarms = re.search(r"alarm[^/\\!]*$", source) is not None
        self.outputs: list[Output] = []
        # That the script's own requests time out is no client's trouble. Why they were turned away may be news.
        self._is_of_collect = source.endswith("state.txt") and collected(source) is not None
        self.losses: set[str] = set()
        self._count = 0
        self._open: Output | None = None
        self._passage: Passage | None = None
        self._resources = Resources(self._add, self._lose)
        self._is_a_resource = False  # whose start scripts and old messages are no log
        self._next_line = 1
        self._follows_border = self._follows_log = False
        self._is_in_a_section = False  # of a bundle in one file, where a certificate or a disk may be anyone's
        self._date: float | None = None  # as `date` printed it
        # Since the latest prompt:
        self._prompt: tuple[int, str] | None = None
        self._has_printed = False
        self._is_in_a_trace = False
        self._failed_at: float | None = None
        self._refused: set[str] = set()

    @property
    def is_waiting(self) -> bool:
        if self._notes_time or self._is_a_resource or self._resources.is_waiting or self._is_in_a_trace:
            return True
        return self._passage is not None or (self._prompt is not None and not self._has_printed)

    def take_from(self, first_line: int, data: bytes) -> bytes:
        """The same lines, with those that are only state left blank. etcdctl's errors are for the rules too."""
        lines = data.split(b"\n")[:-1]
        self._is_a_resource |= first_line == 1 and is_named_for_a_resource(self._source) and bool(_RESOURCE.match(data))
        if self._is_a_resource and b"etcd" not in data and not self._resources.is_about_etcd:
            return b"\n" * len(lines)
        if first_line != self._next_line:
            self._follows_log = True
            self._resources.skip()
        self._next_line = first_line + len(lines)
        indented = [plain(line.decode(errors="replace")).removeprefix("> ").expandtabs().rstrip() for line in lines]
        texts = [line[:_MAX_LINE].lstrip("> ") for line in indented]
        for at, text in enumerate(texts):
            self._follows_log |= is_log_line(lines[at])
            is_status = self._resources.take(first_line + at, indented[at])
            if is_status or self._takes(first_line + at, text, texts[at + 1 : at + _LOOKAHEAD]) or self._is_a_resource:
                lines[at] = b""
            if self._is_of_collect and not _TURNED_AWAY.search(text):
                lines[at] = b""
        return b"\n".join([*lines, b""])

    def close(self) -> list[tuple[int, str]]:
        """At the end of the file. Gives the lines of etcd's log that the state quotes."""
        self._finish_passage()
        self._resources.finish()
        words, self._resources.last_words = self._resources.last_words, []
        return words

    def _finish_passage(self) -> None:
        passage, self._passage = self._passage, None
        if passage is None:
            return
        try:
            answers = 0
            for command, answer in passage.answers():
                self._add(command, answer)
                answers += 1
            # With no alarm, JSON and fields have only a header, like the answers to many other commands.
            is_header = isinstance(passage, Json | Fields)
            if is_header and not answers and (self._is_named_for_alarms or self._was_asked("alarm list")):
                self._add_no_alarms(*passage.lines[0])
        except Malformed as error:
            self._lose(passage.name, passage.lines[0][0], str(error))
        if not isinstance(passage, Pem | OpensslText | PrivateKey):  # a chain is several in a row
            self._open = None

    def _takes(self, number: int, text: str, following: list[str]) -> bool:
        if self._passage and len(self._passage.lines) < _MAX_PASSAGE and self._passage.take(number, text):
            return self._passage.is_only_state
        self._finish_passage()
        if not text:
            return False
        self._is_in_a_trace &= _ENDS_TRACE.match(text) is None and not _PROMPT.match(text)
        if self._is_in_a_trace:  # etcdutl crashes on a damaged db file, which is no crash of a member
            return True
        follows_border, self._follows_border = self._follows_border, is_border(text)
        if Table.begins(text) or (follows_border and _CUT_HEADING.fullmatch(text)):
            self._passage = Table(number, text, is_framed=follows_border)
        elif Json.begins("".join([text, *following]) if text in ("[", "{", "[{") else text):
            self._passage = Json(number, text)
        elif Fields.begins(text):
            self._passage = Fields(number, text)
        elif Scrape.begins(text):
            self._passage = Scrape(number, text)
        elif Flags.begins(text) and not self._is_prompt_unfinished:
            self._passage = Flags(number, text)
        elif PrivateKey.begins(text):
            self._passage = PrivateKey(number, "")
        elif not self._is_in_a_section and (of_node := _passage_of_node(number, text, following)):
            self._passage = of_node
        elif heading := _HEADING.match(text):  # which tail prints above each file, too
            self._ask(number, text)
            self._is_in_a_section = not (heading[1] == "container status" or file_named_in(heading[1] or ""))
            self._prompt = None if self._is_in_a_section else self._prompt
            return False
        elif _PROMPT.match(text) or (text.startswith(("etcdctl ", "ETCDCTL_API", "sudo ")) and _ASKED.search(text)):
            self._ask(number, text)
            return False
        elif self._prompt and self._is_prompt_unfinished:
            self._prompt = self._prompt[0], self._prompt[1][:-1][-2000:] + text
            return False
        self._has_printed = True
        return self._passage.is_only_state if self._passage else self._takes_alone(number, text[:2000], following)

    @property
    def _is_prompt_unfinished(self) -> bool:
        return self._prompt is not None and self._prompt[1].endswith("\\") and not self._has_printed

    def _takes_alone(self, number: int, text: str, following: list[str]) -> bool:
        if retry := _RETRY.match(text):
            self._failed_at = zoned_time(retry[1])
            self._refused.update(_REFUSED.findall(text) if len(self._refused) < MAX_ANSWERS else ())
        elif self._notes_time and (time := zoned_time(text.removeprefix("bundlecreatedat: ").strip("\"'"))):
            self.collected[1:] = [time]
            return True
        elif self._prompt and re.search(r"[$#%❯] date\b", self._prompt[1]):
            self._date, self._prompt = zoned_time(text), None
        elif text == "{}" and (self._is_named_for_alarms or self._was_asked("alarm list")):
            self._add_no_alarms(number, text)
        elif self._was_asked("snapshot status .*/member/snap/db") and _TOOL_FAILED.match(text):
            self._add("snapshot", Answer(number, text, error=text))
            self._is_in_a_trace = not text.startswith("Error")
            return True
        elif text.startswith("panic: ") and any(_ETCDCTLS_FRAME.match(line) for line in following):
            self._lose("output of etcdctl", number, "etcdctl has crashed")
            self._is_in_a_trace = True
            return True
        elif probe := probe_answer(number, text):
            self._add("probe", probe, is_plain=True)
            return text.startswith("{") and not text.endswith("}")  # which would count as a record that is cut off
        elif not (self._follows_log or self._is_in_a_section) and (probe := api_server_answer(number, text)):
            self._add("probe", probe)
            return True
        elif _PLAIN_LINE.match(text):
            try:
                return self._takes_plain(number, text)
            except Malformed as error:
                self._lose("line of state", number, str(error))
        return False

    def _takes_plain(self, number: int, text: str) -> bool:
        found = plain_answer(number, text)
        if found is None:
            if is_cut_off(text):
                raise Malformed("it is cut off")
            return False
        command, answer = found
        if command == "alarms" and self._was_asked("alarm disarm"):  # which prints those that it has ended
            return True
        self._add(command, answer, is_plain=True)
        # An alarm or a learner fails the health check, although the member answers.
        return not is_endpoint(answer.endpoint) or (
            " is unhealthy" in text and bool(answer.is_healthy or answer.is_learner)
        )

    def _ask(self, number: int, text: str) -> None:
        # With no alarm, nothing is printed. Only the next prompt shows that the output is not merely cut off.
        if self._prompt and self._was_asked("alarm list") and not self._has_printed:
            self._add_no_alarms(*self._prompt)
        self._prompt, self._open, self._has_printed = (number, text[:2000]), None, False
        self._failed_at, self._refused = None, set()
        self._is_in_a_section = self._follows_log = False

    def _was_asked(self, command: str) -> bool:
        """With nothing after it that could have hidden what it printed."""
        return self._prompt is not None and bool(re.search(f"{command}[^|>]*$", self._prompt[1]))

    def _add_no_alarms(self, number: int, text: str) -> None:
        self._add("alarms", Answer(number, text[:2000], alarms=frozenset()))

    def _add(self, command: Command, answer: Answer, *, is_plain: bool = False) -> None:
        if not is_endpoint(answer.endpoint):
            return
        output = self._open
        if output is None or output.command != command or _repeats(output, answer):
            prompt, call = self._prompt or (None, "")
            output = self._open = Output(command, time=self._date, read_at=self._now, prompt=prompt, is_plain=True)
            output.call = call
            output.shell = re.split(r"(?:etcdctl|openssl|cat|df|crictl) ", call)[0]
            if command == "certificate":
                output.file = file_named_in(call) if call else self._source
                output.role = role_of(output.file or "")
            self.outputs.append(output)
        if answer.hash and any(
            str(one.hash).startswith(str(answer.hash)) and one.hash != answer.hash for one in output.answers
        ):
            raise Malformed("a hash is cut off")  # which is no diverged data
        output.answers.append(answer)
        output.is_plain &= is_plain
        if answer.error:
            output.time = self._failed_at or output.time
            is_refused = "connection refused" in answer.error or answer.endpoint.rpartition("/")[2] in self._refused
            answer.is_refused = is_refused or answer.is_absent
        if command == "hashes" and self._prompt and (revision := _REVISION.search(self._prompt[1])):
            answer.revision = int(revision[1])
        self._count += 1
        if self._count > MAX_ANSWERS:
            self._count -= len(self.outputs.pop(0).answers)
            self._open = self._open if self.outputs else None
            self.losses.add(f"it holds over {MAX_ANSWERS:,} lines of state, and only the latest were read")

    def _lose(self, what: str, number: int, why: str) -> None:
        if len(self.losses) < 10:
            self.losses.add(f"the {what} at line {number} cannot be read in full: {why}. Collect it again into a file")


def _passage_of_node(number: int, text: str, following: list[str]) -> Passage | None:
    if Pem.begins(text):
        return Pem(number, text)
    if OpensslText.begins(text, next(filter(None, following), "")):
        return OpensslText(number, text)
    if ContainerList.begins(text):
        return ContainerList(number, text)
    if TalosService.begins(text, next(filter(None, following), "")):
        return TalosService(number, text)
    return DiskSpace(number, text) if DiskSpace.begins(text) else None


def _repeats(output: Output, answer: Answer) -> bool:
    """One call asks each endpoint once, and lists each member once. Each pod's status has an age of its own."""
    if answer.container:
        return True
    key = answer.endpoint or answer.id
    return output.command not in ("alarms", *OF_NODE) and any(
        (other.endpoint or other.id) == key for other in output.answers
    )
