"""The page's main path in Firefox and WebKit, and its saved CSV in LibreOffice."""

import csv
import io
import os
import subprocess
from datetime import datetime

import openpyxl
import pytest
from browser import Chromium, Firefox, WebKit, eventually, program
from page_site import BACKOUTS_AN_HOUR, at
from records import task
from series import HOSTILE, series_report

pytestmark = pytest.mark.skipif(
    not os.environ.get("SMFQ_BROWSERS"), reason="scripts/test --browsers runs these"
)


@pytest.fixture(scope="module", params=[Firefox, WebKit], ids=lambda kind: kind.__name__)
def other(request, tmp_path_factory):
    started = request.param(tmp_path_factory.mktemp("browser"))
    yield started
    started.quit()


def test_a_finding_leads_to_its_figures_and_back(other, small_site):
    other.open(small_site.page, "name=TO.SHOP")
    assert other.texts("article .reading") == ["highest 500"]
    other.click(".links a", "The figures")
    assert [row["Messages"] for row in eventually(lambda: other.table("channels"))] == ["0"]
    assert 0 <= other.top("#report-channels") < 150
    other.driver.back()
    eventually(lambda: other.focused() == "The figures")


def test_typed_dates_narrow_the_rows_that_are_saved(other, small_site):
    other.open(small_site.page, "at=report-commits")
    other.pick("qmgr", "MQ02")
    other.type("name", '"BILL"')
    other.type("from", at(8))
    other.type("to", at(12))
    [row] = csv.DictReader(io.StringIO(other.downloaded("commits")))
    assert (row["period"], row["period_end"]) == ("2025-03-01 08:00:00", "2025-03-01 12:00:00")
    assert (row["commits"], row["backouts"]) == ("8000", str(2 * BACKOUTS_AN_HOUR))


def test_the_review_has_its_charts_and_tables(other, small_site, tmp_path):
    small_site.run("review", "-o", tmp_path / "review.html")
    other.open(tmp_path / "review.html")
    assert "highest 500" in other.texts("article .reading")
    assert "BILL" in [row["Application"] for row in other.table("application-cost")]


def test_a_large_report_unpacks(other, smfq):
    smfq.load(task(at(1)))
    smfq.run("report", smfq.write("own.sql", series_report(24, 400)), "-o", "own.html")
    assert 'class="rows packed"' in (smfq.folder / "own.html").read_text("utf-8")
    other.open(smfq.folder / "own.html")
    assert other.texts(".extent")[0].startswith("50 of 9,600 rows")


def test_libreoffice_reads_saved_rows_as_dates_numbers_and_text(smfq):
    smfq.load(task(at(1)))
    report = smfq.write("own.sql", series_report(4, 3, "-- merge max load"))
    smfq.run("report", report, "-o", "own.html")
    chromium = Chromium(smfq.folder)
    try:
        chromium.open(smfq.folder / "own.html")
        chromium.downloaded("own")
    finally:
        chromium.quit()
    profile = f"-env:UserInstallation={(smfq.folder / 'office').as_uri()}"
    # Commas, double quotes, UTF-8, and "Detect special numbers", which dates with a time need.
    reading = "--infilter=CSV:44,34,76,1,,1033,false,true"
    command = [program("soffice"), profile, reading, "--convert-to", "xlsx", "own.csv"]
    subprocess.run(command, cwd=smfq.folder, check=True, capture_output=True)
    heading, *rows = openpyxl.load_workbook(smfq.folder / "own.xlsx").active.values
    rows = [dict(zip(heading, row)) for row in rows]
    assert {row["queue"] for row in rows} == {"'=1+2", *HOSTILE[1:]}
    assert (rows[0]["load"], rows[0]["gets"]) == (1000.5, 997 * (0 + 1 + 2 + 3))
    assert [rows[0]["period"], rows[0]["period_end"]] == [datetime(2025, 3, 1, h) for h in (0, 4)]
