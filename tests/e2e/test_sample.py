"""The sample tells its story, and its kinds of record agree with each other."""

import struct
from collections import Counter

import pytest
from records import split

WQ_OFFSETS = {"gets": 224, "valid_gets": 516, "readlists": 1716, "moves": 1756}


@pytest.fixture(scope="module")
def bodies(sample):
    return split((sample.folder / "sample.smf").read_bytes())


def kind(body):
    return body[1], int.from_bytes(body[18:20], "big")


def queue_sections(bodies):
    """Read straight from the bytes, with none of smfq's code."""
    for body in bodies:
        record, triplet = bytes(4) + body, {(116, 1): 3, (116, 2): 2}.get(kind(body))
        if triplet and struct.unpack_from(">I", record, 36)[0] >= 36 + 8 * triplet:
            offset, length, count = struct.unpack_from(">IHH", record, 28 + 8 * triplet)
            yield from (record[offset + n * length :][:length] for n in range(count))


def test_report_totals_equal_what_is_in_the_bytes(sample, bodies):
    expected = Counter()
    for section in queue_sections(bodies):
        for name, offset in WQ_OFFSETS.items():
            queue = section[80:128].decode("cp500").rstrip()
            expected[queue, name] += struct.unpack_from(">I", section, offset)[0]
    actual = Counter()
    for report, names in (
        ("valid-gets", ["gets", "valid_gets"]),
        ("cf-gets", ["readlists", "moves"]),
    ):
        for row in sample.report(report):
            actual.update({(row["queue"], name): row[name] for name in names})
    assert actual == +expected


def test_records_are_distinct_and_overflow_in_both_orders(sample, bodies):
    assert len(set(bodies)) == len(bodies)
    orders = sample.sql("SELECT DISTINCT sign(RECORD_ID - TASK_ID) FROM overflows ORDER BY 1")
    assert orders == [(-1,), (1,)]


def test_both_reports_put_the_troubled_queue_first(sample):
    assert sample.report("valid-gets")[0]["valid_pct"] < 1
    rows = sample.report("cf-gets", "--per", "qsg")
    assert rows[0]["queue"] == sample.report("valid-gets")[0]["queue"] == "PAY.REPLY"
    assert rows[0]["readlists_per_get"] > 2000
    neighbours = [row for row in rows[1:] if row["structure"] == rows[0]["structure"]]
    assert neighbours and all(row["readlists_per_get"] < 2 for row in neighbours)


def test_by_hour_shows_when_it_began(sample):
    rows = sample.report("cf-gets", "--by", "hour", "--per", "qsg", "--queue", "PAY.REPLY")
    assert [row["readlists_per_get"] > 500 for row in rows] == [False] * 34 + [True] * 14
    assert rows[34]["period"] == "2025-03-04 10:00:00"


@pytest.mark.parametrize(
    "statistics, tasks",
    [
        ("GET), sum(PUT) FROM QMST", "GET_COUNT), sum(PUT_COUNT) FROM WQ"),
        (
            "GET), sum(EXPIRED) FROM QQST",
            "TOTAL_VALID_GETS), sum(GET_MESSAGES_EXPIRED_COUNT) FROM WQ",
        ),
        ("IXLLSTM_CALLS) FROM QEST", "CFCOUNT_GET_READLIST) FROM WQ"),
        ("IXLLSTM_REDRIVES) FROM QEST", "CF_STM_REDRIVE_COUNT) FROM WTAS"),
        (
            "BYTES_SENT) FROM QCST",
            "TOTAL_BYTES_GET * (CHANNEL_NAME <> '')) FROM WTID JOIN WQ USING (TASK_ID, QMGR)",
        ),
    ],
)
def test_statistics_agree_with_task_records(sample, statistics, tasks):
    ours, theirs = (
        sample.sql(f"SELECT QMGR, sum({text} GROUP BY 1") for text in (statistics, tasks)
    )
    assert ours == theirs and len(ours) == 3 and all(row[1] > 0 for row in ours)


@pytest.mark.parametrize("table", ["WQ", "WTAS"])
def test_rows_are_as_densely_filled_as_real_ones(sample, table):
    rows = sample.sql(f"SELECT * FROM {table} LIMIT 1000")
    assert 30 < sum(bool(value) for row in rows for value in row[9:]) / len(rows) < 42


def test_size_and_seed(smfq):
    for name, seed in (("a", 5), ("b", 5), ("c", 6)):
        assert "synthetic" in smfq.run("sample", "-o", name, "--size", "8M", "--seed", seed).stderr
    a, b, c = ((smfq.folder / name).read_bytes() for name in "abc")
    assert a == b != c
    assert len(a) == pytest.approx(8e6, rel=0.03)
    smfq.run("sample", "-o", "/dev/full", code=1)
    smfq.run("sample", "-o", "d", "--size", "lots", code=2)
