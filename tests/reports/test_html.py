import html
import json
import os
import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from etcdlogdoctor.reports import render
from tests.reports.examples import EXAMPLES, INCIDENT, REMOVED, SIMPLE, at

FLAGS = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"
# The page's policy would stop a script added to it, so a second page drives it through a frame.
DRIVER = """<iframe src="report.html" width="1000" height="700"></iframe><script>
onload = async () => {
  const page = frames[0], $ = (query) => page.document.querySelector(query), seen = {};
  Object.defineProperty(page.navigator, "clipboard", {value: {writeText: async (text) => (seen.copied = text)}});
  $("button")?.click();
  $("summary").click();
  const added = page.document.createElement("script");
  added.textContent = "window.ran = true";
  page.document.body.append(added);
  await new Promise((done) => setTimeout(done, 100));
  document.body.textContent = JSON.stringify({...seen, ran: !!page.ran, button: $("button")?.textContent,
    opened: $("details").open, background: page.getComputedStyle($("body")).backgroundColor,
    overflows: $("html").scrollWidth > $("html").clientWidth, chart: $("svg").getBoundingClientRect().height,
    requests: page.performance.getEntriesByType("resource").length});
};
</script>"""


def test_the_page_refers_to_nothing_but_documentation():
    page = render(SIMPLE, "html")
    assert "default-src 'none'" in page
    assert re.findall(r'(?:src|href)="([^"]*)"|url\(|@import', page) == [REMOVED.docs]
    assert "href" not in render(replace(SIMPLE, findings=(replace(REMOVED, docs="javascript:void(0)"),)), "html")


def test_charts():
    page = render(INCIDENT, "html")
    assert page.count("<svg") == 3
    assert re.findall(r'class="lane"[^>]*><title>([^<]*)', page) == ["cp-1", "cp-2", "cp-3", "cluster"]
    assert '<rect class="down" x="346" ' in page  # 180 of 600 seconds along the axis


@pytest.mark.parametrize(("time", "charts"), [(None, 0), (at(0), 3)])
def test_a_log_with_no_time_or_only_one(time, charts):
    assert (
        render(replace(INCIDENT, input=replace(INCIDENT.input, first=time, last=time)), "html").count("<svg") == charts
    )


@pytest.mark.browser
@pytest.mark.parametrize(("light", "background"), [(1, "rgb(245, 246, 248)"), (0, "rgb(15, 19, 25)")])
@pytest.mark.parametrize("name", ["healthy", "simple", "incident"])
def test_in_chromium(name, light, background, tmp_path):
    browser = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome", "chrome"))), None)
    assert browser, "this test needs Chromium on PATH"
    (tmp_path / "report.html").write_text(render(EXAMPLES[name], "html"))
    (tmp_path / "driver.html").write_text(DRIVER)
    command = [
        browser,
        *FLAGS.split(),
        *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
        f"--user-data-dir={tmp_path / 'profile'}",
        f"--blink-settings=preferredColorScheme={light}",
        "--allow-file-access-from-files",
        "--virtual-time-budget=1000",
        "--dump-dom",
        (tmp_path / "driver.html").as_uri(),
    ]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True).stdout
    seen = json.loads(html.unescape(re.search(r"<body>(.*)</body>", dom, re.DOTALL)[1]))

    assert seen.pop("chart") > 50
    copying = {} if name == "healthy" else {"copied": REMOVED.remediation[0].command, "button": "Copied"}
    assert seen == {
        "ran": False,
        "opened": True,
        "background": background,
        "overflows": False,
        "requests": 0,
        **copying,
    }
