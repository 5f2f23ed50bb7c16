"""A workbook's reports read rows that are kept in memory, and a single report does not."""

import openpyxl
import pytest
from conftest import Smfq
from records import ROOT

NAMES = sorted({path.stem for path in (ROOT / "queries" / "reports").glob("*.sql")} - {"findings"})
OPTIONS = ["--from", "2025-03-04 07:10", "--to", "2025-03-05 03:00"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    program = Smfq(tmp_path_factory.mktemp("memo"))
    program.run("sample", "--days", 3, "--size", "3M", "-o", "sample.smf")
    program.run("load", "sample.smf")
    program.run("report", "--all", *OPTIONS, "--by", "day", "-o", "all.xlsx")
    program.book = openpyxl.load_workbook(program.folder / "all.xlsx", read_only=True)
    return program


def numbers(rows, names):
    return sorted(
        [round(row[name], 4) if isinstance(row[name], (int, float)) else -1 for name in names]
        for row in rows
    )


@pytest.mark.parametrize("name", NAMES)
def test_a_sheet_has_the_numbers_of_its_report(site, name):
    columns = site.run("report", name, "--qmgr", "NONE").stdout.split()[0].split(",")
    rows = site.report(name, *OPTIONS, *(["--by", "day"] if "period" in columns else []))
    lines = list(site.book[name].values)
    first = next(n for n, line in enumerate(lines) if list(line[: len(columns)]) == columns)
    cells = [dict(zip(columns, line + (None,) * len(columns))) for line in lines[first + 1 :]]
    cells = [row for row in cells if any(row[column] is not None for column in columns[1:])]
    numeric = [c for c in columns if any(isinstance(row[c], (int, float)) for row in cells)]
    assert numbers(cells, numeric) == numbers(rows, numeric)
