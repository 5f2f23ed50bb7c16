"""What holds for every built-in report."""

import functools
import re
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
import records
from conftest import Smfq, typed
from figures import cut

FOLDER = records.ROOT / "queries" / "reports"
SUBJECTS = [
    "Orientation",
    "Queue manager",
    "Buffer pools and page sets",
    "Log",
    "Coupling facility",
    "Queues",
    "Applications",
    "Channels",
    "Capacity",
]
DETAIL = ("cf-gets-by-task", "slowest-tasks")  # Single records, so no --by and no --per.
# Counts of rows that a report leaves out where they show nothing, which depends on the grain.
PARTLY_SHOWN = {
    "churn": "messages",
    "expiry": "valid_puts removed",
    "index-candidates": "gets readlists",
    "member-skew": "messages valid_puts valid_gets cpu_us",
    "time-on-queue": "valid_puts",
}
# Waits that overlap are cut to fit each row's time, so only their sum is the same at every grain.
APPORTIONED = {"elapsed-time": "latch_us cf_us other_suspend_us unexplained_us"}

# These two are about findings and about records that all the others leave out.
NAMES = {path.stem for path in FOLDER.glob("*.sql")} - {"findings", "suspects"}

pytestmark = pytest.mark.parametrize("name", sorted(NAMES))


def header(name, words):
    text = (FOLDER / f"{name}.sql").read_text()
    return re.findall(rf"^-- (?:{words}) +(.*)", text, re.MULTILINE)


@functools.cache
def catalogue():
    with tempfile.TemporaryDirectory() as folder:
        rows = Smfq(Path(folder)).rows("describe", "--all")
    return [row for row in rows if row["kind"] == "report" and row["column_name"]]


def columns_of(name):
    """Each column's name and role, from the header or the model, as `describe` gives them."""
    return {row["column_name"]: row["type"] for row in catalogue() if row["name"] == name}


def documented(name, roles="key|count|column"):
    return [column for column, role in columns_of(name).items() if role in roles.split("|")]


def groupings(name, *wanted):
    """Those of these (grain, per) that the report takes, as options."""
    grains = ["interval", "20m", "hour", "day", "total"]
    finest = "total" if name in DETAIL else (header(name, "reads") or grains)[0]
    finest = "interval" if finest == "day or finer" else finest
    has_members = "qmgr" in documented(name, "key")
    return [
        ([] if name in DETAIL else ["--by", by]) + (["--per", per] if per and has_members else [])
        for by, per in wanted
        if grains.index(by) >= grains.index(finest)
    ]


def selected(program, statement):
    """Through Python's own SQLite, in the form of Smfq.rows()."""
    with closing(sqlite3.connect(program.db)) as connection:
        cursor = connection.execute(statement)
        names = [column[0] for column in cursor.description]
        cells = [[typed(c) if isinstance(c, str) else c for c in row] for row in cursor]
    return [dict(zip(names, row)) for row in cells]


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    """The sample, and the kinds of record that it lacks."""
    program = Smfq(tmp_path_factory.mktemp("busy"))
    program.run("sample", "-o", "sample.smf")
    program.run("load", "sample.smf")
    program.load(
        *(
            records.interval(
                f"2025-03-04 10:{minute}:00",
                qmgr=qmgr,
                QESD={"STRUCTURE": "APPSTR1", "BLOCKS_MSG_DATA": 90, "MAX_USED_BLOCKS": minute},
                QQST={"QUEUE": "IDLE.Q"},
                QMAC={"CONNECTION_NAME": "JOB", "CPU_TIME_US": minute},
            )
            for minute in (10, 40)
            for qmgr in ("MQA1", "MQA2")
        )
    )
    return program


# Some hours of the incident. The second form selects the same records, but from detail rows.
WINDOW = ["--from", "2025-03-04 09:00", "--to", "2025-03-04 13:00"]
UNALIGNED = ["--from", "2025-03-04 09:00", "--to", "2025-03-04T12:59:59"]


def test_the_header_names_only_real_columns(name):
    columns = documented(name)
    assert header(name, "subject")[0] in SUBJECTS
    assert all(re.fullmatch(r"[a-z][a-z0-9_]*", column) for column in columns)
    named = " ".join(header(name, "rank|show|chart")).split()
    assert set(named) - {"lowest"} <= set(columns)
    assert max(map(len, (FOLDER / f"{name}.sql").read_text().splitlines())) <= 100


def test_the_view_and_the_printed_sql_give_the_commands_rows(busy, name):
    rows = busy.report(name)
    assert list(rows[0]) == documented(name)
    assert selected(busy, f"SELECT * FROM {name.replace('-', '_')}") == rows
    options = [*WINDOW, "--qmgr", "mqa*", "--top", 5]
    statement = busy.run("report", name, "--sql", *options).stdout
    assert selected(busy, statement) == busy.report(name, *options)


def test_totals_give_what_detail_rows_give(busy, name):
    by = groupings(name, ("hour", None), ("total", None))[0]
    rows = busy.report(name, *WINDOW, *by)
    assert rows and rows == busy.report(name, *UNALIGNED, *by)


def test_counts_add_up_and_keys_are_unique_under_every_grouping(busy, name):
    if name in DETAIL:
        assert "cannot apply --by" in busy.run("report", name, "--by", "day", code=2).stderr
        return

    def sums(options):
        rows = busy.report(name, *options)
        assert len(set(cut(rows, *documented(name, "key")))) == len(rows) > 0
        found = {count: sum(row[count] or 0 for row in rows) for count in documented(name, "count")}
        found["apportioned"] = sum(found.pop(n) for n in APPORTIONED.get(name, "").split())
        return found

    coarse = groupings(name, ("day", "qsg"), ("hour", None), ("interval", None))
    # A window would take only its share of the intervals that these buckets cut.
    for window, cases in ((WINDOW, coarse), ([], groupings(name, ("20m", "qsg")))):
        whole = sums([*window, "--by", "total"])
        for options in cases:
            for count, part in sums(window + options).items():
                if count in PARTLY_SHOWN.get(name, "").split():
                    assert 0 < part <= whole[count], (count, options)
                else:
                    assert part == pytest.approx(whole[count], abs=0.05), (count, options)


def test_absurd_values_raise_no_error(loaded, name):
    """The times of this dump are absurd too, so only --written lets all its records in."""
    for options in groupings(name, ("interval", "qsg"), ("total", None)):
        loaded("every-field").report(name, *options)
    assert loaded("every-field").report(name, "--written") or name == "profile"


def test_an_empty_report_prints_its_header_and_the_reason(busy, name):
    result = busy.run("report", name, "--qmgr", "NONE")
    assert result.stdout.splitlines() == [",".join(documented(name))]
    assert f"{name} is empty: no " in result.stderr and "matches --qmgr 'NONE'" in result.stderr
