"""For each condition on a shortcut, a short log that would be summarized differently without it."""

import json
from datetime import timedelta

import pytest

from etcdlogdoctor.rulebook.load import load_rulebook
from etcdlogdoctor.scan import episodes
from etcdlogdoctor.scan.summary import MAX_STREAMS, MAX_WRITERS
from tests.logs import IDS, START, boot, fatal, slow, zap
from tests.scan.test_shortcuts import summarized
from tests.scan.traffic import KLOG, klog, slow_text, text

RULES = {
    "digits": "title: t, match: [{text: gave code 13700}]",
    "subject": "title: t, match: [{text: 'job {job} is stuck', subject: job}]",
    "message": "title: '{message}', match: [{text: lost ticket}]",
    "phase": """title: t, match: [{text: is idling, when: phase == "serving"}]""",
    "armed": "title: t, match: [{text: valve leaks, after: valve opened}], until: [valve closed]",
    "level": """title: t, match: [{when: level == "error" and took}]""",
    "burst": "title: t, match: [{text: gear slips}], severity: {error: 20 times within 30s}",
}
CASES = {}


def with_rules(folder):
    for name, said in RULES.items():
        rest = "why: w, fix: [{procedure: verify}], examples: [{fires: a}, {silent: b}]"
        (folder / f"{name}.yaml").write_text(f"{{{said}, {rest}{'' if 'severity' in said else ', severity: info'}}}")
    return load_rulebook([folder])


def case(write):
    CASES[write.__name__] = write
    return write


def turns(*writers, start=10, count=12):
    """Each second, a line of each."""
    return [write(at) for at in range(start, start + count) for write in writers]


def says(message, level="warn", **fields):
    return lambda at: zap(at, message, level, **fields)


def slowly(at):
    return slow(at, "1s")


def slowly_in_text(at):
    return slow_text(at, "1s")


def after_warm_up(*lines, write=slowly, leader="n1"):
    """Enough lines for the shortcuts to be on, and for the last of those given not to end its block."""
    start = boot("n1", leader=leader) if write is slowly else []
    return [*start, *(write(1 + at / 100) for at in range(210)), *lines, write(9000), write(9001)]


def in_text(*lines):
    return after_warm_up(*lines, write=slowly_in_text)


def journal(at, line, program="etcd", host="n1", hours=0):
    return f"{START + timedelta(seconds=at, hours=hours):%b %d %H:%M:%S} {host} {program}[9]: {line}"


def in_journal(*lines, program="etcd"):
    return after_warm_up(*lines, write=lambda at: journal(at, slowly(at), program))


def docker(line):
    return json.dumps({"log": line, "stream": "stderr", "time": "2026-03-01T10:00:00Z"})


def in_docker(*lines):
    return after_warm_up(*lines, write=lambda at: docker(slowly(at) + "\n"))


def broken(at):
    return text(at, "read wal error (walpb: crc")


SYNC = says("slow fdatasync", took="2s")
REST = "mismatch) and cannot be repaired"


@case
def a_line_goes_on_in_the_next():
    return in_text(*turns(broken), REST)


@case
def a_line_goes_on_in_the_next_block():
    return [*in_text(*turns(broken))[:-2], REST]


@case
def the_widest_line_is_a_slow_request():
    widest, wide = slow_text(22, "1s", "/" + "a" * 300), text(50, "cannot go on" * 20)
    return in_text(*turns(slowly_in_text), widest, *turns(slowly_in_text, start=30), wide, "and walpb: crc mismatch")


@case
def many_lines_end_in_one_column():
    width = len(slowly_in_text(0))
    return in_text(*turns(*(lambda at, word=word: text(at, word * 99)[:width] for word in ("ab", "cd", "ef"))))


@case
def another_host_tells_the_zone(write=slowly_in_text):
    def local(at):
        return journal(at, write(at))

    told = journal(22, SYNC(22 + 3600), host="n2")
    return after_warm_up(*turns(local), told, *turns(local, start=30), write=local)


@case
def another_host_tells_the_zone_in_a_flood():
    return another_host_tells_the_zone(lambda at: text(at, "sync duration of 2s, expected less than 1s"))


@case
def the_zone_changes_in_a_pause():
    def stamped(at):
        hours = at > 100
        return f"{START + timedelta(seconds=at):%Y-%m-%dT%H:%M:%SZ} {slowly_in_text(at + 3600 * hours)}"

    return after_warm_up(*turns(stamped), *turns(stamped, start=200), write=stamped)


@case
def slow_requests_have_a_worse_level():
    return after_warm_up(*turns(lambda at: slowly(at).replace('"warn"', '"error"')))


@case
def slow_requests_are_signed():
    return after_warm_up(*turns(*(says("request stats", local_member_id=IDS[name]) for name in ("n1", "n2"))))


@case
def another_member_writes_in_between():
    n1, n3 = (says("hello", local_member_id=IDS[name]) for name in ("n1", "n3"))
    return after_warm_up(n3(10), *turns(slowly), n1(22), *turns(slowly, start=30))


@case
def a_stream_is_another_members_from_the_first_signature():
    return after_warm_up("some prose", *turns(slowly), zap(22, "hello", local_member_id=IDS["n3"]))


@case
def slow_requests_outlast_a_stop():
    return after_warm_up(zap(9, "received signal; shutting down"), *turns(slowly, count=40))


@case
def more_hosts_write_than_are_told_apart():
    hosts = [journal(9, zap(9, "hello"), host=f"h{number}") for number in range(MAX_STREAMS)]
    early, late = (lambda at: journal(at, slowly(at), host="x")), (lambda at: journal(at, slowly(at + 5), host="y"))
    return in_journal(*hosts, *turns(early, late))


@case
def time_goes_back_after_slow_requests():
    return after_warm_up(*turns(slowly), SYNC(15))


@case
def time_goes_back_in_a_flood():
    return after_warm_up(*turns(SYNC), *turns(SYNC))


@case
def a_member_publishes_another_port():
    attributes = (f"{{Name:n1 ClientURLs:[https://n1:{port}]}}" for port in (12379, 22379))
    return after_warm_up(*turns(*(says("hello", local_member_attributes=own) for own in attributes)))


@case
def any_record_may_give_a_size():
    return after_warm_up(*turns(lambda at: zap(at, "hello", backend_size_bytes=at * 9000, backend_size_in_use_bytes=9)))


def dialling(write):
    def line(at):
        error = f"Error while dialing dial tcp 10.0.0.1:{32379 if at < 16 else 40000}: connect: connection refused"
        return journal(at, write(at, error).replace("etcdserver/server.go", "zapgrpc/zapgrpc.go"), "k3s")

    return in_journal(*turns(line), program="k3s")


@case
def a_port_says_who_was_dialled():
    return dialling(lambda at, error: zap(at, f"addrConn.createTransport failed: {error}", "warn"))


@case
def a_field_that_is_not_searched_says_who_was_dialled():
    return dialling(lambda at, error: zap(at, "addrConn.createTransport failed", "warn", detail=error))


@case
def a_phrase_has_digits():
    return after_warm_up(*turns(says("gave code 20000"), says("gave code 13700")))


@case
def a_subject_is_a_number():
    return after_warm_up(*turns(says("job 10001 is stuck"), says("job 10002 is stuck")))


@case
def a_rule_keeps_the_message():
    return after_warm_up(*turns(lambda at: zap(at, f"lost ticket {10000 + at}")))


@case
def a_field_is_text_only_now_and_then():
    return after_warm_up(*turns(says("hello", error=None), says("hello", error="walpb: crc mismatch")))


@case
def the_phase_changes():
    idle = says("is idling")
    return after_warm_up(*turns(idle), zap(22, "ready to serve client requests"), *turns(idle, start=30), leader=None)


@case
def a_rule_is_armed_and_ended_by_turns():
    return after_warm_up(*turns(*(says(f"valve {does}") for does in ("opened", "leaks", "leaks", "closed", "leaks"))))


@case
def a_flood_is_ended_again_and_again():
    valve = [says(f"valve {does}") for does in ("opened", *["leaks"] * 8, "closed")]
    return after_warm_up(*turns(*valve))


@case
def a_burst_comes_late_in_a_flood():
    return after_warm_up(*(zap(at, "gear slips") for at in [*range(10, 100, 5), *range(100, 130)]))


@case
def a_line_with_no_time_stands_in_a_flood():
    return after_warm_up(*turns(SYNC), "Error: etcdserver: no leader", *turns(SYNC, start=30))


@case
def a_crash_echoes_the_last_of_a_flood():
    return after_warm_up(*turns(says("hello", error="walpb: crc mismatch"), count=20), fatal(30, "gave up"))


@case
def a_client_has_the_last_line():
    client = [klog(at, "watch chan error: etcdserver: no leader") for at in (9002, 9004)]
    return [*after_warm_up(), client[0], KLOG + "pulling image", client[1]]


@case
def a_repeat_follows_the_last_words():
    etcd = (lambda _: "cannot open the moon"), SYNC, slowly
    lines = turns(*(lambda at, write=write: journal(at, write(at)) for write in etcd))
    return in_journal(*lines, journal(22, "etcd.service: Main process exited, code=exited, status=1/FAILURE"))


@case
def a_repeat_ends_the_lines_with_no_header():
    bare = f"{IDS['n1']} is starting a new election at term 2"
    return after_warm_up(
        *turns(lambda _: bare, SYNC, says("hello", logger="etcd-client", caller=""), lambda _: "hm hm")
    )


@case
def a_record_has_no_package():
    return in_text(*turns(lambda at: text(at, "x").removesuffix("etcdserver: x") + "panic of walpb: crc mismatch"))


@case
def the_speaker_turns_on_the_words():
    messages = "all is well", "etcdserver: no leader"
    return after_warm_up(*turns(*(says(message, caller="main/other.go:1") for message in messages)))


@case
def a_paste_has_entities():
    return after_warm_up(*turns(*(says("slow fdatasync", error=error) for error in ("ab", "a&amp;b"))))


@case
def records_have_a_mark_of_being_cut():
    return after_warm_up(*turns(*(says("slow fdatasync", error=error) for error in ("and so on", "and so...on"))))


@case
def text_lines_are_cut():
    return in_text(*turns(lambda at: slowly_in_text(at)[:90]))


@case
def text_lines_are_joined():
    return in_text(*turns(lambda at: f"{text(at, 'hello')} {text(10, 'walpb: crc mismatch', 'E')}"))


@case
def a_message_is_no_text():
    return after_warm_up(*turns(SYNC, says(7, took="2s"), says(None, took="2s")))


@case
def a_time_has_no_zone(stamp="2026-03-01T10:00:22.000000"):
    return after_warm_up(*turns(SYNC), zap(0, "slow fdatasync", "warn", took="2s", ts=stamp), *turns(SYNC, start=30))


@case
def a_time_makes_no_sense():
    return a_time_has_no_zone("9000-03-01T10:00:00.000000Z")


@case
def docker_splits_after_a_whole_record():
    return in_docker(*turns(lambda at: docker(slowly(at) + "\n"), lambda at: docker(SYNC(at))))


@case
def docker_splits_a_text_line():
    sync = "sync duration of 2s, expected less than 1s"
    return in_docker(*turns(*(lambda at, end=end: docker(text(at, sync, package="wal") + end) for end in "\n\n.")))


@case
def docker_carries_two_lines_at_once():
    whole, double = (lambda at: docker(text(at, "hello") + "\n")), "hello\nwalpb: crc mismatch\n"
    return in_docker(*turns(whole, lambda at: docker(text(at, double))))


@case
def a_member_is_given_another_id():
    signed = says("slow fdatasync", took="2s", local_member_id=IDS["n1"])
    start = text(22, f"restarting member {IDS['n2']} in cluster 1f2e3d4c5b6a7988", "I")
    return in_text(text(9, "etcd Version: 3.4.23", "I"), *turns(signed), start, *turns(signed, start=30))


@case
def a_stream_turns_out_to_be_mixed():
    idle, hosts = says("is idling"), (f"h{number}" for number in range(MAX_STREAMS + 1))
    others = [journal(22, zap(22, "hello"), host=host) for host in hosts]
    return after_warm_up(others[0], *[idle(22)] * 200, *others, *turns(idle, start=30))


@case
def time_goes_back_when_no_further_run_is_told_apart():
    others = [zap(9, "hello", local_member_id=f"{number:016x}") for number in range(1, MAX_WRITERS + 2)]
    return after_warm_up(*others, *turns(SYNC), zap(5, "hello"), *turns(SYNC, start=30))


@case
def the_newest_record_comes_first():
    return after_warm_up(*turns(SYNC, slowly))[::-1]


@case
def only_a_client_speaks():
    return after_warm_up(
        write=says("retrying of unary invoker failed", logger="etcd-client", error="etcdserver: no leader")
    )


@case
def only_a_field_that_is_not_searched_names_etcd():
    def line(message, detail):
        return says(message, "error", caller="main/other.go:1", detail=detail)

    return after_warm_up(
        *turns(line("all is well", ""), *(line("failed", own) for own in ("etcdserver: no leader", "hm")))
    )


@case
def state_stands_in_a_flood():
    health = "https://10.0.0.2:2379 is unhealthy: failed to commit proposal: context deadline exceeded"
    return after_warm_up(*turns(SYNC), health, *turns(SYNC, start=30))


@case
def slow_requests_are_out_of_order_around_a_minute():
    return after_warm_up(*(slowly(at) for at in (58, 59, 60.2, 59.8, 60.4, 59.9, 61, 62, 63)))


@case
def a_slow_request_in_text_has_no_result():
    old = 'read-only range request "key:\\"/a\\" " took too long (2s) to execute'
    return in_text(*turns(slowly_in_text, lambda at: text(at, old)))


@case
def a_repeat_has_a_nul():
    return after_warm_up(*turns(*(says("hello", error=error) for error in ("a\0b", "c", "walpb: crc mismatch"))))


@case
def a_step_has_an_open_quote():
    def traced(step):
        return says("trace[1] range", "info", duration="1s", steps=[step])

    return after_warm_up(*turns(traced("trace[1] 'cut"), traced("trace[1] 'read'  (duration: 1s)")))


@pytest.fixture(scope="module")
def rulebook(tmp_path_factory):
    return with_rules(tmp_path_factory.mktemp("rules"))


@pytest.mark.parametrize("name", CASES)
def test_the_shortcuts_give_what_the_plain_way_gives(name, rulebook, monkeypatch):
    monkeypatch.setattr(episodes, "_SAMPLED", 6)
    lines = CASES[name]()
    size = len(lines) - 1  # the last line is a block of its own
    assert summarized(lines, size, rulebook, shortcuts=True) == summarized(lines, size, rulebook, shortcuts=False)


def test_a_terminal_may_have_broken_the_word_that_makes_a_line_count():
    chatter = [KLOG + "pulling " + word * 40 for word in ("ab", "cd", "ef")] * 80
    complaint = (KLOG + "request failed").ljust(97, ".") + " etcdserver: no leader"
    lines = [line[at : at + 100] for line in [*chatter, complaint, *chatter] for at in range(0, len(line), 100)]
    found = [summarized(lines, 5000, shortcuts=shortcuts, program="kubelet") for shortcuts in (True, False)]
    assert found[0] == found[1] and found[0]["is_about_etcd"]
