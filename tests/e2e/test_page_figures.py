"""The page's tables and drawings in Chromium: whatever the controls, the figures are true."""

import functools
import itertools
import json
import re
from datetime import timedelta

import pytest
from page_site import DAY, at
from records import ROOT, interval, task
from series import HOSTILE, series_report
from timeline import gets as getting
from timeline import work

WAITS = """log_force_us pageset_us smds_us db2_us latch_us cf_us other_suspend_us
unexplained_us""".split()

# Queue q is on one of two queue managers. In hour h it has q + h gets, of which q are valid.
LARGE = """-- Which queues are large?
-- by hour
-- rank gets
-- chart gets
-- merge valid_pct = 100 * valid / gets
-- merge mean_us = mean by gets
-- merge share_pct = share of gets in qmgr
-- merge max depth label
-- merge last level
-- key period
-- key qmgr
-- key queue
-- count gets
-- count valid
-- column valid_pct
-- column mean_us
-- column share_pct
-- column depth
-- column label
-- column level
-- column median
WITH RECURSIVE hours(h) AS (VALUES (0) UNION ALL SELECT h + 1 FROM hours LIMIT %d),
               queues(q) AS (VALUES (1) UNION ALL SELECT q + 1 FROM queues LIMIT %d)
SELECT datetime('2025-03-01', h || ' hours') AS period, 'MQ0' || (q %% 2) AS qmgr,
       'Q' || q AS queue, q + h AS gets, q AS valid, 100.0 * q / (q + h) AS valid_pct,
       h AS mean_us, 0 AS share_pct, abs(h - 5) AS depth, 'L' || (h %% 7) AS label,
       100 - h AS level, h AS median
FROM hours, queues
"""


@pytest.fixture
def db(smfq):
    smfq.load(task("2025-03-04 10:00"))
    return smfq


def page_of(smfq, report, *options):
    smfq.run("report", smfq.write("own.sql", report), "-o", "own.html", *options)
    return smfq.folder / "own.html"


def among_all(smfq, report):
    (smfq.folder / "own").mkdir()
    smfq.write("own/own.sql", report)
    smfq.run("report", "--all", "--reports", "own", "-o", "all.html")
    return smfq.folder / "all.html"


def expected_row(q, hours, queues):
    gets = sum(q + h for h in hours)
    return {
        "qmgr": f"MQ0{q % 2}",
        "gets": gets,
        "valid_pct": pytest.approx(100 * q * len(hours) / gets),
        "mean_us": pytest.approx(sum(h * (q + h) for h in hours) / gets),
        "share_pct": pytest.approx(
            100 * gets / sum(p + h for p in queues for h in hours if p % 2 == q % 2)
        ),
        "depth": max(abs(h - 5) for h in hours),
        "label": max(f"L{h % 7}" for h in hours),
        "level": 100 - hours[-1],
        "median": None,
    }


def part_of(row, like):
    return {name: row[name] for name in like}


def test_every_rule_plots_a_column_of_its_report_and_a_threshold_of_its_own(small_site):
    heading = functools.cache(lambda name: small_site.run("report", name).stdout.split()[0])
    rules = [path.read_text() for path in (ROOT / "queries/rules").glob("*.sql")]
    plots = [(rule, re.search(r"^-- plot +(\S+) *(\S*)", rule, re.M)) for rule in rules]
    plots = [(rule, *plot.groups()) for rule, plot in plots if plot]
    assert len(plots) > 40
    for rule, columns, threshold in plots:
        name = re.search(r"^-- report +(\S+)", rule, re.M)[1]
        assert set(columns.split("|")) <= set(heading(name).split(",")), rule
        assert threshold in ["", *re.findall(r"^-- threshold +(\w+)", rule, re.M)], rule


def test_merged_hours_give_what_the_report_gives_for_that_time(browser, smfq):
    smfq.run("sample", "--size", "6M", "-o", "small.smf")
    smfq.run("load", "small.smf")
    wider = ["--from", "2025-03-04T04:00", "--to", "2025-03-04T16:00"]
    smfq.run("report", "--all", *wider, "-o", "all.html")
    times = {"from": "2025-03-04T06:00", "to": "2025-03-04T14:00"}
    text = (smfq.folder / "all.html").read_text("utf-8")
    described = map(json.loads, re.findall('class="description">(.*?)</script>', text))
    merged = {
        own["name"]: own["columns"] for own in described if {"merges", "periodSecs"} <= set(own)
    }
    view = [f"{end}={time}" for end, time in times.items()] + [f"open.{n}=1" for n in merged]
    browser.open(smfq.folder / "all.html", "&".join(view))
    assert len(merged) > 30
    wrong = []
    for name, columns in merged.items():
        keys = [own["name"] for own in columns if "isKey" in own and own["name"] != "period"]
        words = {own["name"] for own in columns if "merge" in own}
        rows = smfq.report(name, "--by", "total", "--from", times["from"], "--to", times["to"])
        shown = {tuple(row[key] for key in keys): row for row in browser.saved(name)}
        assert len(shown) == len(rows), name
        for row in rows:
            own = shown[tuple(row[key] for key in keys)]
            if name == "elapsed-time":  # Waits that overlap are shared out in each row anew.
                for side in (own, row):
                    waits = [side[wait] or 0 for wait in WAITS]
                    side.update(dict.fromkeys(WAITS, sum(waits)))
            # A report rounds each hour's means to two decimals.
            wrong += [
                (name, column, own[column], row[column])
                for column in words
                if own[column] != pytest.approx(row[column], rel=1e-6, abs=0.011)
            ]
    assert wrong == []


def test_each_kind_of_merge_follows_the_chosen_time(browser, db):
    browser.open(page_of(db, LARGE % (24, 6)), "from=2025-03-01T03:00&to=2025-03-01T09:00")
    rows = browser.saved("own")
    assert [row["queue"] for row in rows] == [f"Q{q}" for q in range(6, 0, -1)]
    for q, row in zip(range(6, 0, -1), rows):
        expected = expected_row(q, range(3, 9), range(1, 7))
        assert part_of(row, expected) == expected
    gets = sum(q + h for q in range(1, 7) for h in range(3, 9))
    foot = browser.table("own", "tfoot")[0]
    assert (foot["Valid %"], foot["Depth"]) == (f"{100 * 21 * 6 / gets:.2f}%", "")
    assert "Median" not in foot and "Given only by hour: Median." in browser.texts(".note")
    browser.click("button", "By hour")
    assert [row["median"] for row in browser.saved("own")] == [
        h for h in range(3, 9) for _ in "123456"
    ]


def crowded(smfq, hours, queues):
    """Queue q is on one of two queue managers, and has q + h puts in hour h."""
    records = []
    for h, home in itertools.product(range(hours), (0, 1)):
        rows = [{"QUEUE": f"Q{q}", "PUT": q + h} for q in range(1, queues + 1) if q % 2 == home]
        header = {"qmgr": f"MQ0{home}", "secs": 3600}
        pieces = [rows[first : first + 40] for first in range(0, len(rows), 40)]
        records += [interval(at(h + 1), QQST=piece, **header) for piece in pieces]
    smfq.load(*records)
    smfq.run("report", "--all", "--only", "queue-flow", "-o", "all.html")
    return smfq.folder / "all.html"


def puts_by_queue(browser):
    return {row["queue"]: row["valid_puts"] for row in browser.saved("queue-flow")}


def foot(browser):
    [row] = browser.table("queue-flow", "tfoot")
    return row["Queue"], int(row["Valid puts"].replace(",", ""))


# The larger is too many by far, so only the hours of its worst queues are worked out.
@pytest.mark.parametrize("queues", [440, 900])
def test_a_site_too_large_for_the_page_keeps_every_queue_and_a_true_total(browser, smfq, queues):
    page = crowded(smfq, 24, queues)
    browser.open(page, "open.queue-flow=1&wide.queue-flow=1")
    assert "this table lists every object" in browser.texts(".report .notice")[0]
    whole = {f"Q{q}": sum(q + h for h in range(24)) for q in range(1, queues + 1)}
    assert puts_by_queue(browser) == whole
    assert foot(browser) == ("Total", sum(whole.values()))

    browser.open(page, f"open.queue-flow=1&wide.queue-flow=1&qmgr=MQ00&from={at(20)}")
    assert "The others are not in this table" in browser.texts(".report .notice")[0]
    listed = puts_by_queue(browser)
    worst = range(queues, 0, -2)[: len(listed)]
    assert 50 < len(listed) < queues / 2
    assert listed == {f"Q{q}": sum(q + h for h in range(20, 24)) for q in worst}
    assert foot(browser) == ("Total of those listed", sum(listed.values()))


def test_past_any_number_of_queues_the_worst_stay_and_the_total_says_so(browser, smfq):
    browser.open(crowded(smfq, 2, 10500), "open.queue-flow=1&wide.queue-flow=1")
    assert "Not every object is in this table" in browser.texts(".report .notice")[0]
    listed = puts_by_queue(browser)
    assert len(listed) > 4000
    assert listed == {f"Q{q}": 2 * q + 1 for q in range(10500, 10500 - len(listed), -1)}
    assert foot(browser) == ("Total of those listed", sum(listed.values()))


def test_rows_that_a_report_makes_up_are_cut_and_not_totalled(browser, db):
    browser.open(among_all(db, LARGE % (24, 1500)), "open.own=1")
    assert "The others are not in this table" in browser.texts(".report .notice")[0]
    rows = browser.saved("own")
    assert [row["queue"] for row in rows] == [f"Q{1500 - n}" for n in range(10000 // 24)]
    expected = expected_row(1500, range(24), range(1, 1501)) | {"share_pct": None}
    assert part_of(rows[0], expected) == expected


def test_sorting_and_search_see_every_row(browser, db):
    browser.open(page_of(db, LARGE % (2, 1237)))
    assert browser.texts(".extent")[0].startswith("50 of 1,237 rows")
    browser.click("th button", "Gets")
    browser.click("th button", "Gets")
    assert [row["Queue"] for row in browser.table("own")[:2]] == ["Q1", "Q2"]
    browser.click("button", "More rows")
    assert len(browser.table("own")) == 100
    browser.type("name", "q77")
    assert [row["Queue"] for row in browser.table("own")] == [
        "Q77",
        *(f"Q77{n}" for n in range(10)),
    ]
    assert browser.texts(".object")[0] == "Q779 on MQ01"
    for name, count in [('"q77"', 1), ("Q1*37", 4), ("*7*7*7", 1), ("Q.", 0)]:
        browser.run("location.hash = arguments[0]", f"name={name}")
        assert len(browser.table("own")) == count, name


@pytest.mark.parametrize(
    "header, options", [("--", []), ("-- merge max load", ["--top", "4"]), ("-- merge it up", [])]
)
def test_rows_are_not_added_up_where_that_could_be_wrong(browser, db, header, options):
    said = db.run(
        "report", db.write("own.sql", series_report(3, 2, header)), "-o", "a.html", *options
    )
    assert ("cannot follow 'merge it up'" in said.stderr) == header.endswith("up")
    browser.open(db.folder / "a.html")
    assert len(browser.table("own")) == (4 if options else 6) and browser.texts("tfoot") == []


def test_names_stay_text_and_saved_rows_are_the_programs_own_csv(browser, db):
    page = page_of(db, series_report(3, 3))
    browser.open(page)
    assert [row["Queue"] for row in browser.table("own")] == HOSTILE * 3
    assert browser.texts("b, i, img") == [] and "Detail" not in browser.table("own")[0]
    assert browser.downloaded("own") == db.run("report", "own.sql").stdout
    browser.click("button", "All columns")
    assert browser.table("own")[0]["Detail"] == "minor"
    browser.open(page, scripts=False)
    assert browser.texts("td:nth-child(3)") == HOSTILE * 3 and browser.texts("b, i, img") == []


def test_headings_are_words_and_values_have_units_but_a_query_stays_as_it_is(browser, db):
    sql = """SELECT 2500000 AS mean_commit_us, 1500 AS put_bytes, 12.5 AS valid_pct,
        432000 AS age_secs, NULL AS cpu_us, 0.004 AS gets_per_sec, 9007199254740993 AS big"""
    browser.open(page_of(db, "-- Which?\n" + sql))
    assert browser.table("own") == [
        {
            "Mean commit time": "2.5 s",
            "Put bytes": "1.5 kB",
            "Valid %": "12.5%",
            "Age": "5 days",
            "CPU": "",
            "Gets per second": "0.004/s",
            "Big": "9007199254740993",
        }
    ]
    db.run("query", f"{sql}; SELECT 5 AS five", "-o", "query.html")
    browser.open(db.folder / "query.html")
    assert browser.table("query")[0]["mean_commit_us"] == "2,500,000"
    assert browser.table("query-2") == [{"five": "5"}]


def test_a_header_asks_for_a_heat_map_stacked_bars_or_a_forecast(browser, db):
    heat = """-- When?\n-- draw heat calls day hour\n-- key day\n-- key hour
        SELECT column1 AS day, column2 AS hour, column3 AS calls
        FROM (VALUES ('Tue', 10, 200), ('Tue', 9, 50), ('Mon', 10, 0))"""
    browser.open(page_of(db, heat))
    cells = browser.each(".heat td[title]", "[node.title, node.style.getPropertyValue('--heat')]")
    assert cells == [
        ["Tue 9: 50", "0.25"],
        ["Tue 10: 200", "1"],
        ["Mon 9: no data", ""],
        ["Mon 10: 0", "0"],
    ]
    assert browser.serious_violations() == []

    stack = (
        "-- Where?\n-- draw stack a_us b_us\n-- key job\nSELECT 'J' AS job, 1000 a_us, 3000 b_us"
    )
    browser.open(page_of(db, stack))
    assert browser.each(".stack span", "node.style.width") == ["25%", "75%"]
    assert browser.texts(".reading") == ["4 ms; B time 75%"]

    forecast = """-- When full?\n-- draw forecast used_pct today due soonest latest\n-- key part
        SELECT 'P' AS part, 60 AS used_pct, '2025-01-01' AS today, '2025-02-20' AS due,
               '2025-02-10' AS soonest, '2025-04-11' AS latest"""
    browser.open(page_of(db, forecast))
    assert browser.each(".bar :is(.area, .line)", "node.getAttribute('d')") == [
        *("M0 40L400 0H1000Z", "M0 40L500 0")
    ]
    assert "reaches its limit on 2025-02-20" in browser.texts(".reading")[0]


def test_a_rate_is_over_the_observed_time_and_a_gap_in_the_trace_is_said(browser, smfq):
    """RARE is read in one hour of four. In a fifth, the queue manager works with no accounting."""
    for hour in range(5):
        queues = [getting(3600, "BUSY")] + [getting(7200, "RARE")] * (hour == 1)
        smfq.load(
            interval(at(hour + 1), QMST={"GET": 90000}, secs=3600),
            *[work(DAY + timedelta(hours=hour), 3600, queues)] * (hour < 4),
        )
    report = """-- How often?\n-- by hour
        SELECT period, qsg, qmgr, queue, messages, messages_per_sec, covered_secs, complete_pct
        FROM work_figures WHERE messages > 0"""
    page = page_of(smfq, report)
    browser.open(page, f"to={at(4)}")
    assert {row["queue"]: row["messages_per_sec"] for row in browser.saved("own")} == {
        "BUSY": 1,
        "RARE": 7200 / (4 * 3600),
    }
    assert browser.texts(".notice") == [] and "Complete %" not in browser.table("own")[0]
    browser.open(page)
    assert "only part of the time (80% on MQ01)" in browser.texts(".notice")[0]
    assert {row["Complete %"] for row in browser.table("own")} == {"80%"}
