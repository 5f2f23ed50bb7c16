"""One report over two windows."""

from datetime import datetime

import pytest
from timeline import work

WINDOWS = [
    "--baseline",
    "2025-03-03 10:00..2025-03-03 12:00",
    "--current",
    "2025-03-04 10:00..2025-03-04 11:00",
]


def uses(start, hours, **queues):
    fields = ("BASE_NAME", "GET_COUNT", "TOTAL_VALID_GETS")
    rows = [dict(zip(fields, (name, *counts))) for name, counts in queues.items()]
    return work(datetime.fromisoformat(start), 3600 * hours, rows)


@pytest.fixture
def site(smfq):
    smfq.load(
        uses("2025-03-03 10:00", 2, SAME=(7200, 3600), WORSE=(7200, 5760), GONE=(3600, 3600)),
        uses("2025-03-03 12:00", 1, SAME=(999999, 0)),
        uses("2025-03-04 10:00", 1, SAME=(3600, 1800), WORSE=(28800, 288), NEW=(3600, 3600)),
    )
    return smfq


def test_rates_ratios_and_shares_allow_for_the_windows_lengths(site):
    names = ["queue", "seen_in", "baseline_gets_per_sec", "current_gets_per_sec", "gets_ratio"]
    names += ["gets_share_change_pct", "baseline_valid_pct", "current_valid_pct"]
    assert [
        [row[name] for name in names] for row in site.rows("compare", "valid-gets", *WINDOWS)
    ] == [
        ["WORSE", "both", 1, 8, 8, 80 - 40, 80, 1],
        ["NEW", "current only", 0, 1, None, 10, None, 100],
        ["GONE", "baseline only", 0.5, 0, 0, -20, 100, None],
        ["SAME", "both", 1, 1, 1, 10 - 40, 50, 50],
    ]


def test_filters_sort_and_top_apply(site):
    options = ["--queue", "*E", "--sort", "current_gets_per_sec:asc", "--top", 2]
    rows = site.rows("compare", "valid-gets", *WINDOWS, *options)
    assert [row["queue"] for row in rows] == ["GONE", "SAME"]


def test_a_report_with_no_header_is_compared_by_its_text_columns(site):
    site.write("own.sql", "SELECT BASE_NAME AS name, sum(GET_COUNT) AS n FROM WQ GROUP BY 1")
    # WQ is selected by the times in its headers.
    days = ["--baseline", "2025-03-03..2025-03-03 12:30", "--current", "2025-03-04"]
    rows = site.rows("compare", "own.sql", *days)
    assert {row["name"]: row["n_ratio"] for row in rows} == {
        "WORSE": 4,
        "SAME": 0.5,
        "GONE": None,
        "NEW": None,
    }


def test_every_report_can_be_compared(sample):
    days = ["--baseline", "2025-03-03", "--current", "2025-03-04"]
    for name in (row["name"] for row in sample.report() if row["name"] != "findings"):
        heading, *rows = sample.run("compare", name, *days).stdout.splitlines()
        assert rows or not sample.report(name, "--top", 1), name
        assert ":" not in heading, "two columns have one name"
    assert sample.rows("compare", "cf-gets", *days)[0]["queue"] == "PAY.REPLY"


def test_a_window_with_no_data_is_pointed_out(site):
    result = site.run(
        "compare", "valid-gets", "--baseline", "2024-01-01", "--current", "2025-03-04"
    )
    assert "the baseline window is empty" in result.stderr


def test_a_window_that_the_records_do_not_fill_is_pointed_out(site):
    assert "data for 2 of its 2 hours" in site.run("compare", "valid-gets", *WINDOWS).stderr
    result = site.run("compare", "valid-gets", *WINDOWS, "--baseline", "2025-03-03")
    assert "the baseline window has data for 3 of its 24 hours" in result.stderr


@pytest.mark.parametrize(
    "options",
    [WINDOWS[:2], [*WINDOWS, "--by", "hour"], [*WINDOWS, "--current", "2025-03-04..2025-03-04"]],
)
def test_unclear_windows_are_refused(site, options):
    assert site.run("compare", "valid-gets", *options, code=2).stderr


def test_summaries_give_the_same_comparison(site):
    before = site.rows("compare", "valid-gets", *WINDOWS)
    site.run("prune", "--keep-detail", 1)
    assert site.rows("compare", "valid-gets", *WINDOWS) == before != []
