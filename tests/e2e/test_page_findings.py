"""The page gives no wrong impression. Its findings and links agree with its figures."""

from datetime import datetime, timedelta
from urllib.parse import quote, urlencode

import pytest
from browser import DESKTOP, eventually
from page_site import BACKOUTS_AN_HOUR, CLIENT_ADDRESS, INCIDENT, PARTNER_ADDRESS
from page_site import at, filling_records
from records import interval
from timeline import work

RULE_OF = "node.querySelector('.links .rule').textContent.trim()"


def card(browser, rule):
    """The selector of its own words, without its symptoms."""
    ids = dict(browser.each("#findings article", f"[{RULE_OF}, node.id]"))
    return f"#{ids[rule]} > .words"


def rules(browser):
    return set(browser.each("#findings article", RULE_OF))


def follow(browser, rule, link, report):
    browser.click(f"{card(browser, rule)} .links a", link)
    eventually(lambda: browser.view().get(f"open.{report}"))
    return browser.table(report)


def test_a_findings_table_has_its_own_time_and_its_chart_the_lead_up(browser, small_site):
    browser.open(small_site.page)
    [row] = follow(browser, "channel-retrying", "The figures", "channels")
    assert (row["Messages"], row["Retrying records"]) == ("0", str(len(INCIDENT)))
    assert browser.texts("#report-channels .extent") == [
        "1 row, 2025-03-01 10:00 to 2025-03-01 16:00"
    ]
    assert set(browser.texts("#report-channels .ticks span:first-child")) == {"04:00\n2025-03-01"}
    assert "highest 500" in browser.texts("#report-channels .reading")
    assert "Shaded: the time that the table" in browser.texts("#report-channels figcaption")[0]


def test_the_column_that_a_finding_is_about_comes_first(browser, small_site):
    browser.open(small_site.page)
    [row] = follow(browser, "backouts", "The figures", "commits")
    assert browser.texts("#report-commits th.stressed") == ["Backouts", "Backout %"]
    assert browser.texts("#report-commits th.number")[0] == "Backouts"
    assert row["Backouts"] == f"{BACKOUTS_AN_HOUR * len(INCIDENT):,}"
    assert row["Backout %"] == "66.67%"


@pytest.mark.parametrize("name", ["bill.web", '"BILL.WEB"', "BILL.W*", CLIENT_ADDRESS])
def test_the_culprits_name_keeps_its_findings_and_their_symptoms(browser, small_site, name):
    browser.open(small_site.page, f"name={quote(name)}")
    assert {"readlist-scrolling", "queue-backlog"} <= rules(browser)
    assert not {"backouts", "channel-retrying"} & rules(browser)


def test_one_applications_page_keeps_its_symptoms(browser, small_site, tmp_path):
    small_site.run("report", "--all", "--application", "BILL.WEB*", "-o", tmp_path / "own.html")
    browser.open(tmp_path / "own.html")
    assert browser.each("#findings article article", RULE_OF).count("queue-backlog") == 1
    assert not {"backouts", "channel-retrying"} & rules(browser)
    cells = dict(zip(browser.texts("#scorecard thead th")[1:], browser.texts("#scorecard td")))
    assert (cells["Channels"], cells["Pools"][:5]) == ("Not applicable", "Clear")


def test_a_card_says_what_its_culprit_is(browser, small_site):
    browser.open(small_site.page)
    assert "BILL is a CICS transaction." in browser.texts(card(browser, "backouts"))[0]
    words = browser.texts(card(browser, "readlist-scrolling"))[0]
    assert f"BILL.WEB {CLIENT_ADDRESS} is a channel" in words


def test_a_card_leads_to_its_tasks_and_keeps_the_readers_queue_manager(browser, small_site):
    browser.open(small_site.page, "qmgr=MQ02")
    rows = follow(browser, "readlist-scrolling", "The tasks behind it", "slowest-tasks")
    assert {(row["Queue manager"], row["Application"]) for row in rows} == {
        ("MQ02", f"BILL.WEB {CLIENT_ADDRESS}")
    }
    assert sorted(row["Stamp"][11:13] for row in rows) == [str(hour + 1) for hour in INCIDENT]


def test_quiet_hours_are_not_called_critical(browser, small_site):
    browser.open(small_site.page, urlencode({"from": at(17), "to": at(22)}))
    assert browser.texts("#verdict")[0].startswith("Under the controls: no open findings.")
    assert browser.each("#verdict", "node.dataset.standing") == [""] and rules(browser) == set()
    assert "for the whole time" in browser.texts("#scorecard > h2 + .notice")[0]

    browser.open(small_site.page, urlencode({"from": at(0), "to": at(10)}))
    assert browser.texts("#verdict")[0].startswith("Under the controls: 1 warning.")
    assert browser.texts(".badge") == ["Warning"]
    assert "10:00 to 2025-03-01 16:00, when it was critical" in browser.texts("article .notice")[0]


def test_what_does_not_follow_the_time_says_so_at_its_top(browser, small_site):
    view = {"from": at(1.5), "to": at(4), "open.peaks": 1, "open.slowest-tasks": 1}
    browser.open(small_site.page, urlencode(view))
    top = ".above > .notice:first-child"
    assert "does not follow From and To" in browser.texts(f"#report-peaks {top}")[0]
    assert "whole hours, so it covers 2025-03-01 01:00 to" in browser.texts(f"#report-log {top}")[0]
    stamps = {row["stamp"][11:16] for row in browser.saved("slowest-tasks")}
    assert stamps == {"02:00", "03:00", "04:00"}


def test_the_first_screen_has_what_fills_first_and_the_contents(browser, smfq):
    smfq.load(*filling_records())
    smfq.run("report", "--all", "-o", "all.html")
    browser.open(smfq.folder / "all.html")
    [outlook] = browser.texts("#outlook")
    assert "page set 4 on MQ01, at 49%, reaches its limit in 51 days, on 2025-05-30" in outlook
    assert browser.top("nav") < DESKTOP[1] / 2
    assert browser.texts("nav a") == browser.texts("#reports > h2")
    browser.click("nav a", "Capacity")
    eventually(lambda: browser.top("#subject-capacity") < 100)


def test_a_window_with_no_records_calls_no_trace_off(browser, small_site, smfq):
    small_site.run("report", "--all", "--from", "2025-03-05", "-o", smfq.folder / "none.html")
    browser.open(smfq.folder / "none.html")
    assert "holds 2025-03-01 01:00 to 2025-03-02 00:00" in browser.texts("#verdict")[0]
    assert "Off" not in browser.texts("td")
    assert "START TRACE" not in " ".join(browser.texts("main > :not(#reports)"))


def test_the_shading_has_no_datas_colour_and_the_caption_explains_it(browser, small_site):
    browser.open(small_site.page)
    figure = card(browser, "channel-retrying").replace(".words", "figure")
    [caption] = browser.texts(f"{figure} figcaption")
    assert "Shaded: when the rule tripped. Upright line: when it began." in caption
    paint = "[getComputedStyle(node).backgroundColor, getComputedStyle(node).backgroundImage]"
    [line] = browser.each(f"{figure} .line", "getComputedStyle(node).stroke")
    fill, hatching = browser.each(f"{figure} .episode", paint)[0]
    assert fill == "rgba(0, 0, 0, 0)" and "gradient" in hatching and line not in hatching


def test_a_small_rate_is_not_charted_as_zero(browser, small_site):
    browser.open(small_site.page, "qmgr=MQ01&open.log=1")
    assert f"highest {383 * 4096 / 2**20 / 3600:.3g} MB/s" in browser.texts("#report-log .reading")


def test_unlike_units_share_no_scale(browser, small_site):
    browser.open(small_site.page, "open.peaks=1")
    assert len({row["Unit"] for row in browser.table("peaks")}) > 1
    assert browser.each("#report-peaks td[style]", "1") == []
    assert browser.each("#report-buffer-pools td[style]", "1") != []


def test_a_channel_is_found_by_address_and_a_page_set_by_number(browser, small_site):
    browser.open(small_site.page, f"open.channels=1&name={PARTNER_ADDRESS}")
    assert [row["Channel"] for row in browser.table("channels")] == ["TO.SHOP"]
    assert rules(browser) == {"channel-retrying"}
    reports = {"page-sets": "pageset", "placement": "pageset", "forecast": "object"}
    for name in ("page set 2", "PAGESET 2"):
        browser.open(
            small_site.page, urlencode({"name": name, **{f"open.{r}": 1 for r in reports}})
        )
        for report, column in reports.items():
            assert [row[column] for row in browser.saved(report)] == [2, 2], report


def test_the_overview_of_unequal_windows_follows_the_controls_and_has_units(browser, smfq):
    def hour(when, qmgr, queue, cpu_us):
        gets = {"BASE_NAME": queue, "GET_COUNT": 3600, "TOTAL_VALID_GETS": 3600}
        log = {"IO_COUNT_1_1": 100, "IO_TOTAL_TIME_1_1_US": 100 * cpu_us}
        queues = [gets | {"GET_CT_US": 3600 * cpu_us}]
        began = datetime.fromisoformat(when) - timedelta(hours=1)
        return work(began, 3600, queues, qmgr=qmgr) + interval(when, QJST=log, qmgr=qmgr, secs=3600)

    before, after = [at(n) for n in (1, 2, 3)], [at(4)]
    for qmgr, queue in {"MQ01": "SHOP.IN", "MQ02": "POST.IN"}.items():
        smfq.load(
            *(hour(when, qmgr, queue, 3000 if when in after else 500) for when in before + after)
        )
    windows = ["--baseline", f"{at(0)}..{at(3)}", "--current", f"{at(3)}..{at(4)}"]
    smfq.run("compare", "--all", *windows, "-o", "changes.html")
    page = smfq.folder / "changes.html"
    for view, expected in [
        ("qmgr=MQ02", "MQ02"),
        ("name=SHOP.*", "SHOP"),
        ('name="post.in"', "POST"),
    ]:
        browser.open(page, view)
        objects = [row["Object"] for row in browser.table("largest-changes")]
        assert objects and all(expected in name for name in objects), view
    browser.open(page, "rows.largest-changes=50")
    rows = browser.table("largest-changes")
    assert {
        (row["Baseline"], row["Current"]) for row in rows if row["Report"] == "log-latency"
    } == {("500 µs", "3 ms")}
    assert "Gets per second" not in {row["Measure"] for row in rows}
    browser.click("#report-largest-changes td a", "log-latency")
    eventually(lambda: browser.table("log-latency"))
