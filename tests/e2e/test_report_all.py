"""smfq report --all: the findings and every report in one file."""

import re

import pytest
from records import interval, task
from series import series_report


def queue(name, gets=5000):
    """Hardly any of its gets is valid, which is a finding."""
    return [{"BASE_NAME": name, "GET_COUNT": gets, "TOTAL_VALID_GETS": 1}]


def workbook(smfq, *options):
    openpyxl = pytest.importorskip("openpyxl")
    smfq.run("report", "--all", "-o", "all.xlsx", *options)
    return openpyxl.load_workbook(smfq.folder / "all.xlsx")


def notes(book):
    return {row[1]: row[4] for row in book["contents"].iter_rows(min_row=5, values_only=True)}


def periods(book):
    return [f"{cell.value:%m-%d %H:%M}" for cell in book["valid-gets"]["A"][1:]]


@pytest.fixture
def db(smfq):
    times = ["2025-03-01 10:20", "2025-03-01 11:20", "2025-03-20 10:20"]
    pool = {"BUFFERPOOL": 1, "BUFFER_COUNT": 100, "LOWEST_STEALABLE": 90}
    smfq.load(*(task(when, queue("A")) + interval(when, QPST=pool) for when in times))
    return smfq


def test_a_workbook_lists_and_links_every_report(db):
    book = workbook(db)
    names = ["findings", *(row["name"] for row in db.report() if row["name"] != "findings")]
    links = [cell.hyperlink.location for cell in book["contents"]["B"][4:]]
    assert links == [f"'{name}'!A1" for name in names]
    assert [name for name in book.sheetnames if " " not in name] == ["Summary", "contents", *names]
    assert "statistics class" in notes(book)["cf-structures"]


@pytest.mark.parametrize(
    "options, expected",
    [
        ([], ["03-01 00:00", "03-20 00:00"]),
        (["--to", "2025-03-02"], ["03-01 10:00", "03-01 11:00"]),
        (["--by", "15m"], ["03-01 10:15", "03-01 11:15", "03-20 10:15"]),
    ],
)
def test_the_grain_follows_the_span_unless_given(db, options, expected):
    assert periods(workbook(db, *options)) == expected


def test_a_report_that_cannot_apply_a_filter_is_left_out(db):
    book = workbook(db, "--queue", "A", "--per", "qsg", "--fold", "B")
    assert re.match("Left out: .*--queue", notes(book)["buffer-pools"])
    assert book["buffer-pools"]["A2"].value is None
    assert notes(book)["valid-gets"] is None and len(periods(book)) == 2


def test_long_reports_are_capped_and_say_so(db):
    (db.folder / "own").mkdir()
    db.write("own/busy.sql", series_report(300, 10))
    db.write("own/list.sql", "-- Which?\nSELECT 1 FROM (" + series_report(300, 10) + ")")
    book = workbook(db, "--reports", "own")
    assert "top 2,000 of 3,000 rows" in notes(book)["busy"] and book["busy"]["D2"].value == 1000.5
    assert notes(book)["list"] == "Only the top 2,000 rows are shown."
    assert book["list"].auto_filter.ref == "A1:A2001"


@pytest.mark.parametrize(
    "options",
    [[], ["-o", "a.csv"], ["valid-gets", "-o", "a.html"], ["--sort", "gets", "-o", "a.html"]],
)
def test_wrong_usage_writes_nothing(db, options):
    assert "--all" in db.run("report", "--all", *options, code=2).stderr
    assert not list(db.folder.glob("a.*"))


def test_the_findings_heed_a_baseline_that_one_report_refuses(db):
    def unchecked(*options):
        return [cell.value for cell in workbook(db, *options)["findings"]["A"]].count("not checked")

    baseline = ["--baseline", "2025-03-01..2025-03-02"]
    assert unchecked(*baseline) < unchecked()
    assert "--all" in db.run("report", "valid-gets", *baseline, code=2).stderr


def test_a_workbook_opens_on_a_summary_that_prints_on_one_page(db):
    book = workbook(db, "--to", "2025-03-02")
    sheet = book.active
    rows = [[cell for cell in row if cell] for row in sheet.iter_rows(values_only=True)]
    assert sheet.title == "Summary" and rows[0] == ["IBM MQ for z/OS report: 2025-03-01"]
    assert re.match("Something needs attention now: 1 critical.*; start with A on MQ01", rows[2][0])
    scores = dict(zip(rows[4], rows[5]))
    assert [scores[topic].split(" (")[0] for topic in ("Queues", "Pools", "Log")] == [
        *("Critical", "Clear", "No data")
    ]
    assert rows[7][0] == "Critical" and "Most gets from a queue come back with no" in rows[7][1]
    drawn = [chart.series[0].yVal.numRef.f.split("!")[0] for chart in sheet._charts]
    assert sorted(drawn) == ["'buffer-pools charts'", "'valid-gets charts'"]
    assert sheet.sheet_properties.pageSetUpPr.fitToPage
    assert {sheet.page_setup.fitToWidth, sheet.page_setup.fitToHeight} <= {None, 1}


def test_the_summary_of_a_night_with_no_records_says_so(db):
    sheet = workbook(db, "--from", "2025-04-01").active
    assert sheet["A1"].value.endswith("No data from 2025-04-01") and sheet["A3"].value.startswith(
        "No data"
    )


def test_time_that_is_kept_only_by_day_is_charted_by_day_and_said_to_be(db):
    db.run("prune", "--keep-detail", "2", "--keep-hourly", "5")
    book = workbook(db, "--from", "2025-03-01", "--to", "2025-03-02")
    assert periods(book) == ["03-01 00:00"] and book["valid-gets"]["F2"].value == 2 * 5000
    assert "to 2025-03-01 only daily summaries are kept" in book["Summary"]["A2"].value
    assert re.match("Left out: .*needs detail", notes(book)["cf-gets-by-task"])
    assert book["Summary"]["A3"].value.startswith("Too little data to tell")
    verdict = workbook(db)["Summary"]["A3"].value
    assert re.search(r"Before 2025-03-1\d only summaries are kept, which most rules", verdict)


def test_only_chooses_the_reports_that_follow_the_findings(smfq):
    openpyxl = pytest.importorskip("openpyxl")
    smfq.load(task("2025-03-04 10:00", queue("Q")))
    smfq.run("report", "--all", "--only", "log, Valid_Gets", "--only", "findings", "-o", "a.xlsx")
    names = {name.lower() for name in openpyxl.load_workbook(smfq.folder / "a.xlsx").sheetnames}
    assert names - {"summary", "contents"} == {"findings", "log", "valid-gets"}
    said = smfq.run("report", "--all", "--only", "log,valid-get", "-o", "a.html", code=2).stderr
    assert "did you mean 'valid-gets'" in said
    assert "--all" in smfq.run("report", "log", "--only", "log", code=2).stderr
