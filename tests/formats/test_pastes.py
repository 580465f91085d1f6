"""The edges of tables, margins, typography and wrapping at spaces. Whole logs are in test_properties."""

import json

import pytest

from etcdlogdoctor import analyze
from tests.formats.kit import CAPNSLOG, REMOVED, TEN, messages, only, panic, read, zap
from tests.wrappers import PASTES, WORD_WRAPS

STACK = panic("go.etcd.io/etcd/etcdserver.NewServer")


def cell(text):
    return '"' + text.replace('"', '""') + '"'


@pytest.mark.parametrize("above", [[], ["sep=,"], ["Logs of last night", ""]])
def test_a_cell_of_several_lines_has_its_rows_host_and_time(above):
    record = read(*above, "Date,Host,Message", "2025-03-01T10:00:00Z,oak," + cell("\n".join(STACK)))[-1]
    assert (record.message, record.label, record.time, record.line) == ("panic: it broke", "oak", TEN, len(above) + 2)


def test_rows_with_no_header():
    records = read(f"2025-03-01T10:00:00Z,7,{cell(zap())}", "2025-03-01T10:00:00Z,8,panic: it broke")
    assert [(record.raw, record.time) for record in records] == [(zap(), TEN), ("panic: it broke", TEN)]


def test_a_table_of_parsed_fields():
    record = only(
        "@timestamp,level,caller,msg,took,error", '"Mar 1, 2025 @ 10:00:00.000",warn,wal/wal.go:8,slow fdatasync,2s,-'
    )
    assert (record.speaker, record.level, record.message, record.time) == ("etcd", "warn", "slow fdatasync", TEN)
    assert record.fields["took"] == "2s" and "error" not in record.fields


def test_a_markdown_table():
    assert read("| @timestamp | @message |", "|---|---|", f"| 2025-03-01 10:00:00 | {CAPNSLOG} |")[-1].raw == CAPNSLOG


def test_a_quote_that_is_not_closed_hides_no_later_row():
    rows = ["host,message", f"oak,{cell(zap())[:-30]}", f"oak,{cell(zap('second'))}", f"oak,{cell(zap('third'))}"]
    assert [(record.label, record.message) for record in read(*rows)][-2:] == [("oak", "second"), ("oak", "third")]


@pytest.mark.parametrize(("indent", "label"), [(None, "oak"), (4, "")])
def test_cloudwatch_insights(indent, label):
    entry = [{"field": "@message", "value": zap()}, {"field": "@logStream", "value": "oak"}]
    records = read(json.dumps({"results": [entry]}, indent=indent))
    assert [(record.label, record.raw) for record in records if record.speaker == "etcd"] == [(label, zap())]


def test_plain_records_may_follow_a_table():
    assert messages("host,message,level", f"oak,{cell(zap('first'))},warn", zap("second")) == ["first", "second"]


@pytest.mark.parametrize("paste", ["less", "cat", "grep", "mail-twice"])
def test_a_margin_does_not_divide_a_panic(paste):
    assert only(*PASTES[paste](STACK)).stack == "go.etcd.io/etcd/etcdserver.NewServer"


def test_grep_leaves_numbers_out():
    records = read(f"17:{zap()}", "40:a bare line", f"41-{CAPNSLOG}")
    assert [(record.raw, record.label) for record in records] == [(zap(), ""), ("a bare line", ""), (CAPNSLOG, "")]


@pytest.mark.parametrize("line", ["3 members are down", "> 100ms is slow", "10:00:00 is when it began"])
def test_a_lone_line_has_no_margin(line):
    assert read(zap(), line)[-1].raw == line


@pytest.mark.parametrize("key", ["a“b”", "a&quot;b", "a&#92;", "a&#10;b"])
def test_quotes_and_entities_inside_a_record_do_not_end_its_strings(key):
    assert only(zap(key="KEY").replace("KEY", key)).fields["key"] == key


def test_markdown_curls_some_quotes_and_unescapes_the_others():
    record = only('{“level”:“warn”,“caller”:“embed/etcd.go:1”,“msg”:“no name "oak" in –initial-cluster”}')
    assert record.message == 'no name "oak" in --initial-cluster'


@pytest.mark.parametrize("wrap", WORD_WRAPS)
def test_a_single_record_is_recognised_wherever_it_was_wrapped(wrap):
    line = zap("server error", error=REMOVED)
    for width in range(70, len(line), 3):
        findings = analyze("\n".join(WORD_WRAPS[wrap]([line], width)).encode()).findings
        assert [finding.rule for finding in findings] == ["member-removed"], width


@pytest.mark.parametrize("wrap", WORD_WRAPS)
def test_a_short_paste_of_text_lines(wrap):
    lines = [CAPNSLOG.replace("1.8s", took) for took in ("2s", "1.8125s", "11.812512521s")]
    assert [record.raw for record in read(*WORD_WRAPS[wrap](lines, 72))] == lines


def test_a_break_that_may_have_been_a_space_is_searched_both_ways():
    first, second = CAPNSLOG.split(" than")
    assert "expected less than 1s" in only(first, f"than{second}").searchable()


def rules_in(*lines):
    return [finding.rule for finding in analyze("\n".join(lines).encode()).findings if finding.role != "advisory"]


@pytest.mark.parametrize("wrap", WORD_WRAPS)
def test_a_line_with_no_header_is_recognised_wherever_it_was_wrapped(wrap):
    line = "join failed: could not add oak as a learner to etcd: etcdserver: too many learner members in cluster"
    for width in range(55, len(line), 4):
        assert rules_in(*WORD_WRAPS[wrap]([line], width)) == ["too-many-learners"], width


def test_lines_that_fill_the_width_may_still_have_been_wrapped_at_spaces():
    head = "2025-03-01 10:00:{:02}.000000 W | etcdserver: "
    ends = ["failed to", "server is", "the clock"]
    rests = ["send out heartbeat on time (exceeded the 100ms timeout for 2s)"[:26], "likely overloaded", "is fine"]
    lines = [line for at in range(9) for line in (head.format(at) + ends[at % 3], rests[at % 3])]
    assert "failed to send out" in analyze("\n".join(lines).encode()).findings[0].evidence[0].text


@pytest.mark.parametrize("count", [1, 2, 3, 5])
@pytest.mark.parametrize(
    "line",
    [
        "Container etcd failed liveness probe, will be restarted",
        "5m  Normal  Killing  pod/etcd-oak  Container etcd failed liveness probe",
        "exit status 2",
        "Killed",
    ],
)
def test_what_is_pasted_below_a_log_is_no_part_of_its_last_record(count, line):
    assert [record.raw for record in read(*[CAPNSLOG] * count, line)] == [*[CAPNSLOG] * count, line]
    assert read(*[CAPNSLOG, line] * count)[-1].raw == line


def test_a_whole_second_after_a_fraction_of_it_is_no_step_back():
    lines = [zap(ts="2025-03-01T10:00:00.5Z"), 'time="2025-03-01T10:00:00Z" level=fatal msg="etcd cluster join failed"']
    assert not any("backwards" in note for note in analyze("\n".join(lines).encode()).input.notes)


def test_a_long_word_in_a_record_that_repeats_is_not_the_width():
    line = zap("failed to publish local member to cluster through raft", a="b" * 70 + " " + "c" * 130 + " ends here")
    lines = [f"2025-03-01T10:00:00.000000000+00:00 stderr F {line}"] * 3
    assert [record.raw for record in read(*WORD_WRAPS["whole-words"](lines, 72))] == [line] * 3


@pytest.mark.parametrize("width", [60, 200])
def test_a_log_in_the_frame_of_k9s(width):
    lines = [zap(message, error=REMOVED) for message in ("one", "another", "a third one")]
    framed = [f"│ {line[at : at + width]:<{width}} │" for line in lines for at in range(0, len(line), width)]
    assert [record.raw for record in read(*framed)] == lines


def test_a_tables_row_keeps_its_bars():
    assert read(f"│ {zap()} │", "│ a │ b │")[-1].raw == "│ a │ b │"
