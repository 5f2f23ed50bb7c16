"""Getting about the page: its fields, its address, paper, a phone and the keyboard."""

import random
import re
from urllib.parse import urlencode

import pytest
from browser import PHONE, Keys, eventually
from page_site import MEMBERS, at
from records import task
from series import series_report

# Each with the keys that tell its rows apart, and the columns to hold against the command line.
TOTALLED = {
    "api-volume": (["qmgr"], ["calls", "calls_per_sec"]),
    "valid-gets": (["qmgr", "queue"], ["gets", "valid_pct", "cpu_per_get_us"]),
    "producers": (["qmgr", "queue", "application"], ["valid_puts", "put_cpu_us"]),
    "commits": (["qmgr", "application"], ["commits", "backouts", "backout_pct"]),
    "buffer-pools": (["qmgr", "pool"], ["peak_used_pct"]),
    "channels": (["qmgr", "channel"], ["messages"]),
}


def problem(browser):
    return "".join(browser.texts(".problem"))


@pytest.mark.parametrize("seed", range(6))
def test_under_any_controls_the_page_gives_the_command_lines_figures(browser, small_site, seed):
    draw = random.Random(seed)
    start, end = sorted(draw.sample(range(25), 2))
    chosen = {"from": at(start), "to": at(end), "qmgr": draw.choice(MEMBERS), "qsg": "QSGX"}
    chosen = {name: value for name, value in chosen.items() if draw.random() < 0.7}
    pattern = draw.choice([None, None, "BILL.IN*", "*.REPLY"])
    names = ["valid-gets", "producers"] if pattern else TOTALLED
    view = chosen | {f"open.{name}": 1 for name in names} | {"name": pattern or ""}
    browser.open(small_site.page, urlencode(view))
    options = [word for name, value in chosen.items() for word in (f"--{name}", value)]
    options += ["--queue", pattern] if pattern else []
    for name in names:
        keys, columns = TOTALLED[name]
        shown, given = (
            {
                (*(row[key] for key in keys), column): row[column]
                for row in rows
                for column in columns
            }
            for rows in (browser.saved(name), small_site.report(name, "--by", "total", *options))
        )
        # A report rounds to two decimals.
        assert shown == pytest.approx(given, abs=0.0051), (name, view)


def test_saved_totals_are_dated_with_the_span_on_screen(browser, small_site):
    for view, span in [({}, (0, 24)), ({"from": at(5), "to": at(9)}, (5, 9))]:
        browser.open(small_site.page, urlencode(view))
        spans = {(row["period"], row["period_end"]) for row in browser.saved("api-volume")}
        assert spans == {tuple(at(hour).replace("T", " ") + ":00" for hour in span)}
    browser.click("#report-api-volume button", "By hour")
    assert len({row["period"] for row in browser.saved("api-volume")}) == 4


def test_a_date_alone_is_its_midnight_and_a_wrong_time_is_explained(browser, small_site):
    browser.open(small_site.page)
    assert browser.each("[list]", "node.placeholder") == ["2025-03-01 00:00", "2025-03-02 00:00"]
    assert browser.each("[name=to]", "[...node.list.options].map((day) => day.value)") == [
        ["2025-03-01", "2025-03-02"]
    ]
    browser.keys("from", "2025-03-01")
    assert browser.view()["from"] == at(0)
    browser.keys("from", " 5:00")
    browser.keys("to", "03:00", Keys.ENTER)
    assert browser.each("[list]", "node.value") == ["2025-03-01 05:00", "2025-03-01 03:00"]
    assert problem(browser) == "From is after To, so neither is applied."
    assert browser.texts("#report-log .extent")[0].endswith("03-01 00:00 to 2025-03-02 00:00")
    for wrong in ("1 March", "2025-02-30", "2025-03-01 25:00"):
        browser.click("#controls button", "Show all")
        assert problem(browser) == ""
        browser.keys("to", wrong, Keys.TAB)
        assert problem(browser) == f"“{wrong}” is not applied. Write it like 2025-03-02 00:00."
        assert "to" not in browser.view()
    browser.open(small_site.page, "from=2025-04-01")
    assert problem(browser).endswith("It covers 2025-03-01 00:00 to 2025-03-02 00:00.")


@pytest.mark.parametrize("is_alone", [False, True])
def test_typing_a_name_does_not_move_the_table(browser, small_site, tmp_path, is_alone):
    page = tmp_path / "one.html" if is_alone else small_site.page
    if is_alone:
        small_site.run("report", "producers", "--by", "hour", "-o", page)
    browser.open(page, "" if is_alone else "at=report-producers")
    before = browser.top("#report-producers .rows")
    browser.type("name", "IN21")
    assert {row["Queue"] for row in browser.table("producers")} == {"BILL.IN21"}
    assert browser.top("#report-producers .rows") == pytest.approx(before, abs=1)


def test_a_copied_link_keeps_its_place(browser, small_site):
    browser.open(small_site.page)
    browser.click("#report-commits summary")
    eventually(lambda: browser.table("commits"))
    browser.click("#report-commits th button", "Commits")
    browser.pick("qmgr", "MQ02")
    browser.open(small_site.page, urlencode(browser.view()))
    assert 0 <= browser.top("#report-commits") < 100
    browser.run("document.getElementById('traces').scrollIntoView()")
    eventually(lambda: browser.view()["at"] == "traces")


def test_a_long_table_has_its_headings_on_every_printed_page(browser, smfq):
    smfq.load(task(at(1)))
    smfq.run("report", smfq.write("own.sql", series_report(1, 200)), "-o", "own.html")
    browser.open(smfq.folder / "own.html", "rows.own=200")
    pages = browser.printed()
    assert len(pages) > 2 and all(re.search("Queue +Load +Gets", page) for page in pages)
    assert set(re.findall(r"\bQ(\d+)\b", "".join(pages))) == {str(q) for q in range(3, 200)}


def test_a_wide_table_prints_with_whole_words_and_numbers(browser, small_site):
    browser.open(small_site.page, "open.findings=1&open.commits=1&wide.commits=1")
    rows = browser.table("findings") + browser.table("commits")
    words = {word for row in rows for text in row.values() for word in re.split("[ -]", text)}
    printed = "".join(browser.printed()).partition("What needs attention?")[2]
    assert len(words) > 200 and words - {"", *re.split(r"[\s-]+", printed)} == set()


def test_on_a_phone_every_table_opens_on_a_figure_and_its_names_stay(browser, small_site):
    browser.open(small_site.page, size=PHONE)
    names = browser.each("details.report", "node.id.slice(7)")
    browser.open(small_site.page, urlencode({f"open.{name}": 1 for name in names}), size=PHONE)
    edges = dict(
        browser.each(
            ".report:has(td.number)",
            "[node.id, node.querySelector('td.number').getBoundingClientRect().right]",
        )
    )
    assert len(edges) > 20 and {id: edge for id, edge in edges.items() if edge > PHONE[0]} == {}
    left = "node.getBoundingClientRect().left"
    before = browser.each("#report-commits tbody tr:first-child td", left)
    browser.run("document.querySelector('#report-commits .scroller').scrollLeft = 100")
    after = browser.each("#report-commits tbody tr:first-child td", left)
    assert after[0] == before[0] and after[1] < before[1]
    assert "BILL" in browser.table("commits")[0]["Name"]


def test_a_tap_reads_a_chart(browser, small_site):
    browser.open(small_site.page, "open.profile=1", size=PHONE)
    browser.tap("#report-api-volume .pointer", 12.5 / 24)
    eventually(lambda: browser.each("#report-api-volume .marker", "node.dataset.time"))
    assert browser.texts("#report-api-volume .reading")[0] == f"{(200 + 14 * 12) / 3600:.1f}/s"
    browser.tap("#report-profile td[style]")
    eventually(lambda: browser.texts("#report-profile .told")[0])


def test_the_focus_survives_back_and_show_all(browser, small_site):
    browser.open(small_site.page)
    browser.find("#finding-2 .links a", "The figures").send_keys(Keys.ENTER)
    eventually(lambda: browser.focused("node.localName") == "summary")
    browser.driver.back()
    eventually(lambda: browser.focused() == "The figures")
    assert browser.focused("node.closest('article').id") == "finding-2"
    browser.pick("qmgr", "MQ01")
    browser.find("#controls button", "Show all").send_keys(Keys.ENTER)
    assert browser.focused() == "Show all" and "qmgr" not in browser.view()


def test_in_a_narrow_window_tab_goes_down_the_screen(browser, small_site):
    browser.open(small_site.page, size=PHONE)
    browser.run("document.querySelector('nav a:last-child').focus()")
    assert browser.press(Keys.TAB) == "The figures"
    assert browser.top("#findings") < browser.top("#scorecard")
