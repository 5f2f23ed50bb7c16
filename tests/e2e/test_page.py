"""The page of `report --all`, as a reader meets it in Chromium."""

import re
from urllib.parse import parse_qsl, urlencode

import pytest
from browser import DESKTOP, PHONE, Keys, eventually
from records import batch, interval, task

FIRST = "#finding-1 > "


@pytest.fixture(scope="module")
def page(sample, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "sample.html"
    sample.run("report", "--all", "-o", path)
    return path


def page_of(smfq, *options):
    smfq.run("report", "--all", "-o", "all.html", *options)
    return smfq.folder / "all.html"


def polling(when, name, **header):
    """Hardly any of the queue's gets is valid, which is a critical finding."""
    return task(when, [{"BASE_NAME": name, "GET_COUNT": 5000, "TOTAL_VALID_GETS": 1}], **header)


def scorecard(browser):
    topics = browser.texts("#scorecard thead th")[1:]
    cells = "[node.dataset.qmgr, [...node.cells].slice(1).map((cell) => cell.dataset.standing)]"
    return {
        qmgr: dict(zip(topics, row)) for qmgr, row in browser.each("#scorecard tbody tr", cells)
    }


def test_the_first_screen_has_dates_verdict_scorecard_and_a_plain_finding(browser, page):
    browser.open(page)
    assert browser.driver.title == "2025-03-03 to 2025-03-04: IBM MQ for z/OS report"
    assert re.match("Something needs attention now.*PAY.REPLY", browser.texts("#verdict")[0])
    cells = scorecard(browser)
    assert list(cells) == ["MQA1", "MQA2", "MQA3"]
    assert [cells["MQA2"][topic] for topic in ("CF", "Log")] == ["Critical", "Clear"]
    assert "Gets scroll through a shared queue" in browser.texts("#finding-1 h3")[0]
    bottoms = browser.each(FIRST + "figure", "node.getBoundingClientRect().bottom")
    assert bottoms[0] < DESKTOP[1]


def test_the_page_is_one_small_file_whose_links_all_lead_somewhere(browser, page):
    assert page.stat().st_size < 5_000_000
    assert re.findall(r'(?:src|href)="([^#"]+)', page.read_text("utf-8")) == ["data:,"]
    browser.open(page)
    links = browser.each("a", "node.hash.slice(1)")
    places = {dict(parse_qsl(link)).get("at", link) for link in links}
    assert len(places) > 10 and places <= set(
        browser.run("return [...document.querySelectorAll('[id]')].map((node) => node.id)")
    )


def test_a_findings_chart_marks_its_threshold_and_the_onset_that_it_states(browser, page):
    browser.open(page)
    assert "its threshold, 3." in browser.texts(FIRST + "figure figcaption")[0]
    hour, minute = re.search(
        r"from 2025-03-04 (\d\d):(\d\d)", browser.texts("#finding-1")[0]
    ).groups()
    onsets = browser.each(FIRST + "figure .onset", "node.getBBox().x")
    assert onsets == pytest.approx([1000 * (24 + int(hour) + int(minute) / 60) / 48] * 3, abs=0.5)
    assert len(browser.each(FIRST + "figure .threshold", "1")) == 3


def test_a_finding_leads_to_who_did_it_and_back(browser, page):
    browser.open(page)
    browser.click("#finding-1 .links a", "Who takes the messages from each queue?")
    rows = eventually(lambda: browser.table("consumers"))
    assert {row["Queue"] for row in rows} == {"PAY.REPLY"}
    assert any(row["Application"].startswith("PAY.GATEWAY") for row in rows)
    assert 0 <= browser.each("#report-consumers", "node.getBoundingClientRect().top")[0] < 200
    browser.driver.back()
    eventually(lambda: browser.each("[name=name]", "node.value") == [""])


def test_a_slow_log_charts_the_slow_copy_and_leads_to_who_waits_for_it(browser, smfq):
    writes = {"IO_COUNT_1_1": 1000, "IO_TOTAL_TIME_1_1_US": 300_000}
    writes |= {"IO_COUNT_2_1": 1000, "IO_TOTAL_TIME_2_1_US": 9_000_000}
    commits = {"COMMIT_COUNT": 10, "COMMIT_ET_US": 90_000}
    when = "2025-03-01 10:20"
    smfq.load(interval(when, QJST=writes), task(when, [], batch("PAYJOB"), commits))
    browser.open(page_of(smfq))
    assert browser.texts(FIRST + "figure .object") == ["log copy 2 on MQ01"]
    browser.click("#finding-1 .links a", "Who waits for the log, or backs work out?")
    assert [row["Application"] for row in eventually(lambda: browser.table("commits"))] == [
        "PAYJOB"
    ]


def test_a_cell_of_the_scorecard_leads_to_its_evidence(browser, page):
    browser.open(page)
    browser.click("#scorecard [data-qmgr=MQA2] td:nth-of-type(4) a")
    eventually(lambda: browser.focused("node.id") == "finding-1")
    browser.open(page)
    browser.click("#scorecard [data-qmgr=MQA3] td:nth-of-type(3) a")
    eventually(lambda: browser.focused("node.id") == "subject-log")
    assert browser.view()["qmgr"] == "MQA3"
    assert [row["Queue manager"] for row in browser.table("log")] == ["MQA3"]


def test_dragging_zooms_every_chart_and_the_address_keeps_the_view(browser, page):
    def seen():
        return browser.texts(".ticks span:first-child"), browser.texts(".extent, .object")

    browser.open(page)
    browser.pick("qmgr", "MQA2")
    browser.drag("#report-log .pointer", 33.5 / 48, 36.5 / 48)
    view = browser.view()
    assert [view[name] for name in ("qmgr", "from", "to")] == [
        *("MQA2", "2025-03-04T09:00", "2025-03-04T13:00")
    ]
    ticks, labels = seen()
    assert len(ticks) > 8 and set(ticks) == {"09:00\n2025-03-04"}
    assert all(re.search("MQA2$|2025-03-04 09:00 to 2025-03-04 13:00$", text) for text in labels)
    browser.open(page, urlencode(view))
    assert seen() == (ticks, labels)
    browser.click("#controls button", "Show all")
    assert set(browser.view()) <= {"at"} and set(seen()[0]) == {"00:00\n2025-03-03"}


def test_a_chart_has_one_unit_and_a_member_one_colour_and_place(browser, page):
    browser.open(page, "open.time-on-queue=1&open.queue-depth=1")
    units = browser.texts("#report-time-on-queue :is(.limits span, .reading)")
    assert len(units) == 15 and len({text.split()[-1] for text in units}) == 1
    lane = "[node.querySelector('.object').textContent, node.style.getPropertyValue('--colour')]"
    colours = {(label[-4:], colour) for label, colour in browser.each(".lane", lane)}
    members = sorted((name, colour) for name, colour in colours if name.startswith("MQA"))
    assert members == [(f"MQA{n + 1}", f"var(--colour-{n})") for n in range(3)]
    for chart in (FIRST + "figure", "#report-log figure:first-child"):
        assert [label[-4:] for label in browser.texts(f"{chart} .object")] == [
            *("MQA1", "MQA2", "MQA3")
        ]


@pytest.mark.parametrize("theme, size", [("light", DESKTOP), ("dark", PHONE)])
def test_axe_finds_nothing_serious(browser, page, theme, size):
    view = "from=2025-03-04T00:00&open.elapsed-time=1&open.findings=1&each.log=1&sort.log=qmgr:asc"
    browser.open(page, view, size, theme)
    browser.click("#report-log .meanings summary")
    red = browser.run("return getComputedStyle(document.body).backgroundColor").split(",")[0]
    assert (int(red[4:]) < 64) == (theme == "dark")
    assert browser.serious_violations() == []


def test_a_phone_shows_a_finding_first_and_never_scrolls_sideways(browser, page):
    browser.open(page, size=PHONE)
    assert browser.each("#finding-1", "node.getBoundingClientRect().top")[0] < PHONE[1] / 2
    assert browser.run("return document.documentElement.scrollWidth") <= PHONE[0]


def test_the_keyboard_skips_ahead_sorts_and_reaches_the_meanings(browser, page):
    browser.open(page)
    assert browser.press(Keys.TAB) == "Skip to the findings"
    browser.press(Keys.ENTER)
    eventually(lambda: browser.view() == {"at": "findings"})
    assert browser.press(Keys.TAB) == "The figures"
    browser.open(page, "at=report-log")
    assert browser.press(Keys.TAB * 3, Keys.ENTER, Keys.ENTER) == "Queue manager"
    assert [row["Queue manager"] for row in browser.table("log")] == ["MQA3", "MQA2", "MQA1"]
    browser.find("#report-log button", "Save CSV").send_keys(Keys.TAB)
    assert browser.press(Keys.ENTER) == "What the columns mean"
    assert "Start of the time bucket." in browser.texts("dd")


def test_it_prints_on_a_few_pages(browser, page):
    browser.open(page, theme="dark")
    assert 2 <= len(browser.printed()) <= 6
    browser.command("Emulation.setEmulatedMedia", media="print")
    assert browser.texts(".hint, select, input, .tools button") == []


def test_without_scripts_the_verdict_and_the_findings_still_read(browser, page):
    browser.open(page, scripts=False)
    assert browser.texts("figure, #controls") == []
    assert "PAY.REPLY" in browser.texts("#verdict")[0] and len(scorecard(browser)) == 3
    assert "READLISTs for" in browser.texts("#finding-1 .words")[0]


def test_missing_data_is_never_shown_as_health(browser, smfq):
    pool = {"BUFFERPOOL": 1, "BUFFER_COUNT": 100, "LOWEST_STEALABLE": 90}
    smfq.load(
        interval("2025-03-01 10:20", QPST=pool), polling("2025-03-01 10:20", "A", qmgr="MQ02")
    )
    browser.open(page_of(smfq))
    cells = scorecard(browser)
    assert [cells["MQ01"][topic] for topic in ("Queues", "Pools", "Log")] == [
        *("No data", "Clear", "No data")
    ]
    assert cells["MQ02"]["Queues"] == "Critical" and list(cells) == ["MQ02", "MQ01"]
    assert cells["MQ02"]["Pools"] == "Little data"
    traces = browser.texts("#traces thead th")
    rows = browser.each("#traces tbody tr", "[...node.cells].map((cell) => cell.textContent)")
    assert {row[0]: [trace for trace, on in zip(traces, row) if on == "On"] for row in rows} == {
        "MQ01": ["statistics class 1"],
        "MQ02": ["accounting class 3"],
    }
    browser.open(page_of(smfq, "--from", "2025-04-01"))
    assert browser.driver.title.startswith("No data from 2025-04-01")
    assert browser.texts("#verdict")[0].startswith("No data") and "Clear" not in browser.texts("td")
    assert "no findings" not in browser.texts("main")[0].lower()


def test_tracked_findings_stand_apart_by_what_is_new(browser, smfq):
    nights = {"01": ["OLD", "GONE"], "02": ["OLD", "FRESH"]}
    smfq.load(*(polling(f"2025-03-{day} 10:20", name) for day in nights for name in nights[day]))
    healthy = {"BASE_NAME": "GONE", "GET_COUNT": 500, "TOTAL_VALID_GETS": 500}
    smfq.load(task("2025-03-02 10:20", [healthy]))
    smfq.run("check", "--track", "--from", "2025-03-01", "--to", "2025-03-02", code=4)
    browser.open(page_of(smfq, "--track", "--from", "2025-03-02", "--to", "2025-03-03"))
    places = "[...node.querySelectorAll('h2, .place')].map((part) => part.textContent)"
    assert browser.each("#findings .group", places) == [
        ["New or worse", "FRESH on MQ01"],
        ["Seen before", "OLD on MQ01"],
        ["Resolved", "GONE on MQ01"],
    ]


def test_a_hostile_name_stays_text_and_its_queue_is_charted_ahead_of_small_fry(browser, smfq):
    name = '</script><b x="1">=1+2<!--'
    idle = [{"BASE_NAME": f"IDLE{n}", "GET_COUNT": 1} for n in range(6)]
    times = ["2025-03-01 10:20", "2025-03-01 11:20"]
    smfq.load(*(polling(when, name, qmgr="<i>") + task(when, idle) for when in times))
    browser.open(page_of(smfq), "open.valid-gets=1")
    assert browser.texts("#report-valid-gets .object")[:2] == [f"{name} on <i>", "IDLE0 on MQ01"]
    assert name in browser.texts("#verdict")[0] and browser.texts("b, i") == []
    browser.click("#finding-1 .links a", "The figures")
    eventually(lambda: [row["Queue"] for row in browser.table("valid-gets")] == [name])


def test_a_finding_about_a_queue_manager_does_not_fill_a_chart_with_its_pools(browser, smfq):
    def pools(*free):
        sizes = {"BUFFER_COUNT": 1000}
        return [sizes | {"BUFFERPOOL": n, "LOWEST_STEALABLE": own} for n, own in enumerate(free)]

    for hour in (10, 11):
        when = f"2025-03-01 {hour}:30"
        smfq.load(interval(when, QPST=pools(500), qmgr="MQ02"))
        smfq.load(interval(when, QPST=pools(*[990] * 6)))
    rule = """-- It is odd.\n-- severity warning\n-- report log\n-- advice Look.
        SELECT qsg, qmgr, qmgr AS object, stamp, 1 AS size, 'odd' AS evidence
        FROM selected_qpst WHERE qmgr = 'MQ01'"""
    (smfq.folder / "rules").mkdir()
    smfq.write("rules/odd.sql", rule)
    smfq.run("report", "--all", "--only", "buffer-pools", "--rule-dir", "rules", "-o", "all.html")
    browser.open(smfq.folder / "all.html", "open.buffer-pools=1")
    assert "MQ01" in browser.texts(".place")
    assert "pool 0 on MQ02" in browser.texts("#report-buffer-pools .object")


def test_dumps_that_are_years_apart_each_get_a_stretch_of_the_chart(browser, smfq):
    days = ["2016-02-03", "2025-03-01"]
    smfq.load(*(polling(f"{day} {hour}:20", "Q") for day in days for hour in (10, 11, 12)))
    browser.open(page_of(smfq))
    widths = browser.each(FIRST + "figure .stretch", "node.getBBox().width")
    assert len(widths) == 2 and min(widths) > 400
    ticks = browser.texts(FIRST + "figure .ticks span")
    assert {f"10:00\n{day}" for day in days} <= set(ticks)


def test_a_group_narrows_findings_grids_and_tables(browser, smfq):
    homes = {"MQ01": "QSGA", "MQ02": "QSGA", "MQ03": "QSGB", "MQ04": ""}
    smfq.load(*(polling("2025-03-01 10:20", "Q", qmgr=name, qsg=homes[name]) for name in homes))
    browser.open(page_of(smfq), "open.valid-gets=1")
    browser.pick("qsg", "QSGA")
    assert list(scorecard(browser)) == ["MQ01", "MQ02"]
    assert browser.texts(".place") == ["Q on MQ01", "Q on MQ02"]
    assert browser.texts("#findings .notice") == ["The controls hide 2 findings."]
    assert [row["Queue manager"] for row in browser.table("valid-gets")] == ["MQ01", "MQ02"]
