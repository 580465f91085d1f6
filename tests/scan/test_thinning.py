"""Several thin blocks that are sifted as one portion give what the plain way gives."""

import random
from contextlib import closing
from datetime import timedelta
from operator import or_

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from etcdlogdoctor.formats.limits import MAX_TEXT
from etcdlogdoctor.scan import chatter, portions, scanning
from etcdlogdoctor.scan.reading import Reading
from etcdlogdoctor.scan.scanning import Scan
from etcdlogdoctor.scan.thinning import Portion, Thinning
from etcdlogdoctor.sources import Block, Log
from etcdlogdoctor.sources.lines import blocks
from tests.logs import START, boot, fatal, log, slow
from tests.scan.test_shortcuts import CASES, FORMS, RULEBOOK, SEEDS, USUAL_FORMS, diagnosed, lines_of, summarized
from tests.scan.traffic import KLOG, REFUSED, klog, traffic

QUIET = KLOG + "pulling an image"
SIZE = 200  # lines in a block


@pytest.fixture(autouse=True)
def joined_blocks(monkeypatch):
    """Any block may be thin. Gives the first line of each that was joined to another."""
    monkeypatch.setattr(chatter, "_MIN_THIN", 0)
    firsts, add = [], Thinning.add

    def noting(thinning, block, kept):
        firsts.extend([block.first_line] if thinning.blocks else [])
        add(thinning, block, kept)

    monkeypatch.setattr(Thinning, "add", noting)
    return firsts


def assert_as_the_plain_way(lines):
    assert summarized(lines, SIZE, shortcuts=True) == summarized(lines, SIZE, shortcuts=False)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("form", "style"), dict.fromkeys(CASES))
def test_traffic_among_chatter(form, style, seed, joined_blocks):
    dice, entries = random.Random(f"{form} {style} {seed}"), []
    for member, time, line in traffic(dice.random(), style, spells=6):
        begins_a_record = line.startswith(("{", "2026-")) and entries and not entries[-1][2].endswith("{")
        count = dice.choice([0, 0, 10, 50]) if begins_a_record else 0
        entries += [(member, time, klog((time - START).total_seconds(), "pulling an image"))] * count
        entries.append((member, time, line))
    own_form = [line.replace(" etcd[812]: ", " k3s[812]: ") for line in lines_of(FORMS[form](entries))]
    lines = [line.replace('"etcd"', '"k3s"').replace("etcd.service", "k3s.service") for line in own_form]
    assert_as_the_plain_way(lines)
    assert joined_blocks or form == "kubectl" or form not in USUAL_FORMS  # a pod's name is a sign in every line


@pytest.mark.parametrize("before", range(6))
@pytest.mark.parametrize(
    "record",
    [
        [KLOG + "request failed: {", '  "error": "etcdserver: no leader"', "}"],
        [KLOG + "grpc: addrConn.createTransport failed to connect to {", '  "Addr": "[::1]:2379"', REFUSED],
        [KLOG + "failed: {", '  "a": 1,', QUIET, QUIET, QUIET, '  "error": "etcdserver: no leader"'],
    ],
    ids=["headed", "named", "ended"],
)
def test_a_record_at_the_edge_of_a_block(record, before, joined_blocks):
    assert_as_the_plain_way([*[QUIET] * (5 * SIZE - before), *record, *[QUIET] * 2 * SIZE])
    assert 5 * SIZE + 1 in joined_blocks


def test_a_line_with_a_year_counts_in_any_block():
    logrus = 'time="2024-03-01T10:00:00Z" level=info msg="pulling"'
    lines = [*[QUIET] * 700, logrus.replace("2024", "2023"), *[QUIET] * 400, logrus]
    lines += [*[QUIET] * 50, KLOG + 'failed err="etcdserver: no leader"', *[QUIET] * 300]
    (finding,) = diagnosed(lines, SIZE, shortcuts=True)["findings"]
    assert finding["first_seen"].startswith("2024-03-01")


def in_journal(at, line):
    return f"{START + timedelta(seconds=at):%b %d %H:%M:%S} n1 k3s[9]: {line}"


def journal(seconds):
    return [in_journal(at, line) for at in seconds for line in (slow(at, "1s"), *[klog(at, "pulling")] * 9)]


@pytest.mark.parametrize("before", [0, 1, 2, 50])
def test_state_among_chatter(before):
    state = ["$ etcdctl alarm list", "memberID:7 alarm:NOSPACE", "$ etcdctl endpoint health"]
    state += ["https://10.0.0.2:2379 is unhealthy: failed to commit proposal: context deadline exceeded"]
    lines = [*journal(range(100))[: 5 * SIZE - before], *state, *journal(range(100, 150))]
    assert_as_the_plain_way(lines)
    assert "NOSPACE" in summarized(lines, SIZE, shortcuts=True)["outputs"]


def test_a_quoted_paste_after_chatter():
    paste = [f"> {line}" for line in (*boot("n1", 200), *[QUIET] * 300, fatal(300, "walpb: crc mismatch"))]
    assert_as_the_plain_way([*journal(range(110)), *paste])


def test_a_portion_gives_its_unbroken_parts():
    parts = Portion([3, 4, 9, 11, 12], b"a\nb\nc\n\ne\n").blocks()
    assert list(parts) == [Block(3, 4, b"a\nb\n"), Block(9, 9, b"c\n"), Block(11, 12, b"\ne\n")]


@given(st.lists(st.sampled_from([*[QUIET] * 4, "no header", KLOG + "etcd"]), min_size=8, max_size=8))
@example([*[QUIET] * 3, "no header", *[QUIET] * 4])
def test_the_edge_of_a_block_loses_no_line_that_one_block_would_keep(around_edge):
    lines, own = [*[QUIET] * 16, *around_edge, *[QUIET] * 16], chatter.Chatter([])
    thinning = Thinning()
    for block in Block(1, 20, log(lines[:20])), Block(21, 40, log(lines[20:])):
        thinning.add(block, or_(*own.lines_to_keep(block.data, "")))
    assert set(thinning.portion().numbers) >= set(own.thinned(Portion(range(1, 41), log(lines)), "").numbers)


def test_the_first_lines_show_the_platform():
    lines = [QUIET] * 1000
    lines[450] = KLOG + "reading /var/lib/rancher/k3s/agent/kubelet.kubeconfig"
    assert summarized(lines, SIZE, shortcuts=True)["platform_signs"]["k3s nearby"]


@pytest.mark.parametrize(
    ("earlier", "own", "stays_whole"),
    [
        (QUIET, QUIET, False),
        (f"> {QUIET}", QUIET, True),
        ("$ etcdctl member list", QUIET, True),
        (QUIET, "memberID:7 alarm:NOSPACE", True),
    ],
    ids=["plain", "damaged", "state follows", "state"],
)
def test_a_block_stays_whole_if_all_its_lines_may_be_asked_for(earlier, own, stays_whole):
    scan = Scan(RULEBOOK, 0)
    reading = Reading(Log("a.log", iter([])), scan.matcher, 0)
    reading.add(Portion(range(1, 601), log([*[QUIET] * 599, earlier])))
    kept = reading.look_ahead(Block(601, 700, log([*[QUIET] * 99, own])), scan.sieve.chatter)
    assert (kept is None) == stays_whole


OPERATORS = [
    *[QUIET] * 1100,
    KLOG + 'sync failed err="x509: certificate has expired or is not yet valid"',
    *[QUIET] * 500,
]


def test_every_line_of_a_program_that_is_named_for_etcd_counts():
    found = [summarized(OPERATORS, SIZE, shortcuts=own, program="etcd-operator") for own in (True, False)]
    assert found[0] == found[1]
    assert found[0]["streams"][0][3][0]["others"] == len(OPERATORS)


@pytest.mark.parametrize("before", [0, 300, 700])
@pytest.mark.parametrize(
    "heading", ["==== START logs for container {0} of pod db/{0}-1 ====", "==> {0} [0123456789ab] <=="]
)
def test_so_does_every_line_under_its_heading(heading, before):
    etcd = [heading.format("etcd"), *(line for at in range(200) for line in (*[slow(at, "1s")] * 3, QUIET))]
    lines = [*[QUIET] * before, heading.format("etcd-operator"), *OPERATORS, *etcd, heading.format("shop"), *OPERATORS]
    assert_as_the_plain_way(lines)


def test_a_heading_counts_while_its_block_is_with_a_worker(monkeypatch):
    monkeypatch.setattr(scanning, "WORTH_WORKERS", 3 * SIZE * scanning._USUAL_LINE)
    monkeypatch.setattr(portions, "MAX_LOAD", 0)
    dense = [KLOG + "etcd is named"] * (SIZE - 1) + ["==> etcd-operator [0123456789ab] <=="]
    lines = [*[QUIET] * 4 * SIZE, *dense, *OPERATORS]
    scan = Scan(RULEBOOK, 0, jobs=2)
    with closing(scan):
        scan.read(
            [Log("a.log", blocks((log(lines[at : at + SIZE]) for at in range(0, len(lines), SIZE)), pytest.fail))]
        )
    (summary,) = scan.outcomes
    assert summary.streams["etcd-operator-0123456789ab"].runs[0].others == len(OPERATORS)


def test_a_line_that_is_too_long_is_reported_whoever_wrote_it():
    lines = [*[QUIET] * 900, QUIET + "x" * MAX_TEXT, *[QUIET] * 500]
    assert "longer than 1 MiB" in str(summarized(lines, SIZE, shortcuts=True)["losses"])
