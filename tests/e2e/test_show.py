"""One task or one record, as a person or a program reads it."""

import functools
import json
import re
import sqlite3
from contextlib import closing

import pytest
import records
from records import cics, interval, overflow, task
from workload import T1, A, cf, gets, private, puts, shared

CORRELATOR = "E0891C25B6980000C1C1C1C1C1C1C1C1"  # It starts with the clock at which the task did.
POOLS = interval(T1, QPST=[{"BUFFERPOOL": 0, "BUFFER_COUNT": 1500}, {"BUFFERPOOL": 3}], **A)
STATISTICS, TASK, OVERFLOW = 1, 2, 3


@pytest.fixture
def site(smfq):
    who = {**cics("PAY1"), "MVS_USERID": "CLERK"}
    request = shared(
        "IN",
        **gets(8, 2),
        **cf("GET_READLIST", 5, 20, 1, 90),
        GET_ET_US=1000,
        GET_CT_US=300,
        TOTAL_BYTES_GET=3000,
        GET_MIN_MSG_SIZE=1000,
        GET_MAX_MSG_SIZE=2000,
        SELECT_COUNT=1,
    )
    work = {
        "COMMIT_COUNT": 2,
        "COMMIT_ET_US": 5000,
        "COMMIT_CT_US": 40,
        "JOURNAL_FORCED_WRITE_COUNT": 2,
        "JOURNAL_FORCED_WRITE_ET_US": 4800,
        "LATCH_WAIT_COUNT_21": 4,
        "LATCH_WAIT_TIME_21_US": 60,
        "TASK_ENDED": 1,
    }
    smfq.load(
        POOLS,
        task(T1, [request], who, work, CORRELATOR, **A),
        overflow(T1, CORRELATOR, [private("OUT", **puts(3), PUT_ET_US=75)], who, **A),
    )
    return smfq


def shown(smfq, *arguments):
    return json.loads(smfq.run("show", *arguments, "--format", "json").stdout)


def lines(smfq, *arguments):
    text = smfq.run("show", *arguments).stdout
    return [re.sub(r"  +", "|", line.strip()) for line in text.splitlines() if line]


def test_a_task_reads_from_who_through_its_queues_to_its_waits(site):
    text = lines(site, "task", TASK)
    remaining = iter(text)
    for line in [
        "Task 2: PAY1",
        "Queue manager|MQ0A",
        "Connection|CICSA",
        "User|CLERK",
        f"Written|{T1}.000000",
        "Started UTC|2025-03-04 10:09:58.000000",
        "State|ended",
        "Queue IN",
        "Structure|APP1",
        "Call|Calls|Elapsed|CPU|Mean",
        "MQGET|8|1,000 µs|300 µs|125 µs",
        "Got|2|3,000 B|1,000 B|2,000 B|1,500 B",
        "GET READLIST|6|5|20 µs|1|90 µs",
        "SELECT_COUNT|1",
        "Queue OUT",
        "Pool|1",
        "MQPUT|3|75 µs|25 µs",
        "Commit|2|5,000 µs|40 µs|2,500 µs",
        "Force|2|4,800 µs|2,400 µs",
        "Latch class 21|4|60 µs|15 µs",
        "Calls|13",
        "Elapsed|6,075 µs",
    ]:
        assert line in remaining, "\n".join([line, *text])
    assert not [line for line in text if re.search(r"(?<!Type)\|0( |\||$)|MQINQ|Backout", line)]


def test_json_has_the_same_figures_as_numbers(site):
    whole = shown(site, "task", TASK)
    assert (whole["task_id"], whole["application"], whole["user"]) == (TASK, "PAY1", "CLERK")
    first, second = whole["queues"]
    assert first["calls"] == [
        {"call": "MQGET", "calls": 8, "elapsed_us": 1000, "cpu_us": 300, "mean_us": 125}
    ]
    assert (second["queue"], second["cf_requests"]) == ("OUT", [])
    assert whole["total"] == {"calls": 13, "elapsed_us": 6075, "cpu_us": 340}


def test_a_record_has_its_place_in_its_file_and_each_section(site):
    pools = shown(site, "record", STATISTICS)
    assert [pools[key] for key in ("smf_type", "subtype", "byte_offset")] == [115, 215, 0]
    assert pools["file"].endswith("built.smf")
    header, *sections = pools["sections"]
    assert header["fields"]["QMGR"] == "MQ0A"
    assert [(s["section"], s["fields"]["BUFFERPOOL"]) for s in sections] == [
        ("QPST", 0),
        ("QPST", 3),
    ]
    assert [s["fields"].get("BUFFER_COUNT") for s in sections] == [1500, None]
    assert f"Byte offset|{len(records.dump(POOLS))}" in lines(site, "record", TASK)
    more = shown(site, "record", OVERFLOW)
    assert more["task_id"] == TASK
    assert [s["fields"].get("BASE_NAME") for s in more["sections"]] == [None, "OUT"]


def test_wide_gives_every_field_with_ibms_name(site):
    text = lines(site, "record", TASK, "--wide")
    assert {"WTASVER|RECORD_VERSION|8", "WTASBAN|BACKOUT_COUNT|0", "GETN|GET_COUNT|8"} <= set(text)
    own, more = shown(site, "task", TASK, "--wide")["records"]
    assert (own["record_id"], more["record_id"]) == (TASK, OVERFLOW)
    commits = own["sections"][2]["fields"]["COMMIT_ET_US"]
    assert commits == {"value": 5000, "unit": "microseconds", "ibm_name": "WTASCMET"}


def test_every_stored_value_of_every_table_is_shown(loaded):
    program = loaded("every-field")
    tables = [row["name"] for row in program.rows("describe") if row["kind"] == "table"]
    tables = [table for table in tables if table[0].isupper()]
    assert len(tables) == 30
    sections = functools.cache(lambda n: shown(program, "record", n, "--wide")["sections"])
    with closing(sqlite3.connect(program.db)) as db:
        for table in tables:
            [(record,)] = db.execute(f"SELECT min(RECORD_ID) FROM {table}")
            fields = next(s["fields"] for s in sections(record) if s["section"] == table)
            columns = ", ".join(f'"{column}"' for column in fields)
            stored = db.execute(f"SELECT {columns} FROM {table} WHERE RECORD_ID = ?", [record])
            assert tuple(field["value"] for field in fields.values()) == stored.fetchone()
    for (task_id,) in program.sql("SELECT TASK_ID FROM WTID"):
        assert lines(program, "task", task_id)[0].startswith(f"Task {task_id}")
        assert shown(program, "task", task_id)["task_id"] == task_id


def test_a_task_whose_own_record_is_missing_says_so(smfq):
    smfq.load(overflow(T1, CORRELATOR, [private(**puts(3))], cics("PAY1")))
    whole = shown(smfq, "task", 1)
    assert "only its overflow records" in whole["state"] and "work" not in whole
    assert len(whole["queues"]) == 1


@pytest.mark.parametrize(
    "arguments, code, message",
    [
        (["task", 99], 1, "no task 99: it has been pruned, or never existed"),
        (["record", "1,234"], 1, "no record 1234"),
        (["task", STATISTICS], 1, "smfq show record 1"),
        (["task", OVERFLOW], 1, "smfq show task 2"),
        (["task", "PAY1"], 2, "not the id"),
        (["task", "9" * 30], 2, "not the id"),
        (["queue", 1], 2, "'task ID' or 'record ID'"),
    ],
)
def test_an_id_that_leads_nowhere_gets_a_plain_message(site, arguments, code, message):
    result = site.run("show", *arguments, code=code)
    assert message in result.stderr and result.stdout == ""


def test_a_pruned_task_is_gone(site):
    site.load(task("2025-03-09 10:00"))
    site.run("prune", "--before", "2025-03-05")
    assert "has been pruned" in site.run("show", "task", TASK, code=1).stderr


@pytest.mark.parametrize(
    "kind, ending, number",
    [
        ("CICS", "0048213C", 48213),
        ("CICS", "0000BC55", 48213),
        ("CICS", "40404040", None),
        ("TSO", "0048213C", None),
    ],
)
def test_a_cics_task_has_its_task_number(smfq, kind, ending, number):
    smfq.load(task(T1, [], {"APPL_TYPE": kind, "CORREL_HEX": "F0F0F0F1D7C1E8F1" + ending}))
    assert shown(smfq, "task", 1).get("cics_task_number") == number
    assert (f"CICS task number|{number}" in lines(smfq, "task", 1)) == bool(number)
