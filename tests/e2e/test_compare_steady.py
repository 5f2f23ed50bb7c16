"""Equal work in windows of unequal length compares as equal, in every report."""

import pytest
import records
from conftest import Smfq
from timeline import at, work

NAMES = {path.stem for path in (records.ROOT / "queries" / "reports").glob("*.sql")}
# These are about findings, single records, or the course of time itself.
UNSTEADY = "findings suspects cf-gets-by-task slowest-tasks forecast growth unused-queues".split()
TABLES = ["QMST", "QIST", "QJST", "QSST", "Q5ST", "QTST", "QSRS", "QPST", "QIS1", "QCCT", "QCTADP"]
SENDER = records.channel("TO.SHOP", "192.0.2.1")


def filled(catalogue, table, **given):
    """Every count and time of the table has a value, whether or not they fit together."""
    fields = [row for row in catalogue if row["name"] == table and row["ibm_name"]]
    names = [
        row["column_name"]
        for row in fields
        if row["unit"] in ("count", "microseconds", "bytes", "pages")
    ]
    return {name: 40 + n % 9 for n, name in enumerate(names) if name != "INTERVAL_US"} | given


@pytest.fixture(scope="module")
def steady(tmp_path_factory):
    program = Smfq(tmp_path_factory.mktemp("steady"))
    catalogue = program.rows("describe", "--all")
    statistics = {table: filled(catalogue, table) for table in TABLES} | {
        "QEST": filled(catalogue, "QEST", STRUCTURE_NAME="APP1"),
        "QESD": filled(catalogue, "QESD", STRUCTURE="APP1"),
        "QQST": filled(catalogue, "QQST", QUEUE="LOAN.IN", RECORD="FULL"),
        "QCST": [
            filled(catalogue, "QCST", CHL_NAME=name, TYPE=kind, CONNECTION_NAME="192.0.2.1")
            for name, kind in (("TO.SHOP", "Sender"), ("LOAN.WEB", "SvrConn"))
        ],
    }
    queues = [
        filled(catalogue, "WQ", BASE_NAME="LOAN.IN", OPEN_NAME="LOAN.IN", GET_COUNT=900),
        filled(catalogue, "WQ", BASE_NAME="LOAN.OUT", CF_STRUCTURE="APP1", GET_COUNT=900),
    ]
    sent = [filled(catalogue, "WQ", BASE_NAME="SHOP.XMIT", OPEN_NAME="SHOP.XMIT", GET_COUNT=900)]
    task = filled(catalogue, "WTAS")
    class_1 = filled(catalogue, "QMAC", CONNECTION_NAME="LEDGER")
    homes = [{"qmgr": qmgr, "qsg": "QSGL"} for qmgr in ("MQ01", "MQ02")]
    program.load(
        *(
            records.interval(at(hour + 1), secs=3600, **statistics, **home)
            + records.interval(at(hour, 30), QMAC=class_1, **home)
            + work(at(hour), 3600, queues, wtas=task, **home)
            + work(at(hour), 3600, sent, wtas=task, wtid=SENDER, **home)
            for hour in range(8)
            for home in homes
        )
    )
    return program


@pytest.mark.parametrize("name", sorted(NAMES - set(UNSTEADY)))
def test_equal_work_in_unequal_windows_gives_ratios_of_one(steady, name):
    windows = [f"{at(first):%FT%R}..{at(last):%FT%R}" for first, last in ((0, 6), (6, 8))]
    rows = steady.rows("compare", name, "--baseline", windows[0], "--current", windows[1])
    ratios = {
        column: value
        for row in rows
        for column, value in row.items()
        if column.endswith("_ratio") and value is not None and "covered" not in column
    }
    assert rows
    assert {column: value for column, value in ratios.items() if abs(value - 1) > 0.011} == {}
