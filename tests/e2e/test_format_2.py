"""A database of format 2 keeps everything, however its migration ends."""

import gzip
import resource
import sqlite3
import subprocess
from contextlib import closing

import pytest
import records
from conftest import Smfq
from processes import database_files
from timeline import at, gets, work

KEPT = records.ROOT / "testdata" / "formats" / "full" / "2.db.gz"
SPLIT = "0" * 30 + "C4"


def tasks(day):
    shared = {"CF_STRUCTURE": "APP1", "SCOPE": "Shared", "INDEX": "CorrelId", "QUEUE": "Alias"}
    polled = gets(90_000, "POLLED", TOTAL_VALID_GETS=3, CFCOUNT_GET_READLIST=70, **shared)
    older = gets(5, "OLDER", OPEN_NAME="OLDER.ALIAS", OPEN_DATE=at(9, seconds=0.25), QUEUE=77)
    latch = {"LATCH_WAIT_COUNT_19": 2, "LATCH_WAIT_TIME_19_US": 700}
    client = records.channel("APP.SVRCONN", "192.0.2.7") | {"NID": "00C1" + "0" * 28}
    when = at(15, days=day)
    return [
        work(at(9, days=day), 1800, [polled], client, latch, correlator="AB" * 16, qsg="QSGA"),
        work(at(10, days=day), 1, [older | {"length": 1000}], correlator="CD" * 16, qmgr="MQ02"),
        records.task(when, [gets(3)], correlator=SPLIT, qmgr="MQ02"),
        records.overflow(when, SPLIT, [gets(40, "JOBS.MORE")], qmgr="MQ02"),
        records.overflow(at(16, days=day), "F" * 32, [gets(500, "JOBS.ORPHAN")], qmgr="MQ02"),
    ]


def statistics(day):
    tables = {table: {} for names in records.SUBTYPES.values() for table in names}
    tables["QQST"] = [{"QUEUE": name, "LAST_PUT_DATE": at(8, seconds=1.5)} for name in "AB"]
    tables["QPST"] = [{"BUFFERPOOL": pool, "BUFFER_COUNT": 900} for pool in range(3)]
    return records.interval(at(9, 30, days=day), qsg="QSGA", **tables)


# 1.1.0 loaded these, with MQ02 mapped to QSGB and POLLED to the service Polling. It tracked a
# check, acknowledged each finding and pruned with --keep-detail 1 --keep-hourly 2. Never change it.
def held():
    return [record for day in range(3) for record in (*tasks(day), statistics(day))]


def old_database(smfq):
    smfq.write("smf.db", gzip.decompress(KEPT.read_bytes()))
    return smfq


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    old, new = (old_database(Smfq(tmp_path_factory.mktemp(name))) for name in ("old", "new"))
    assert "upgrading: 50% done" in new.run("info", "--verify").stderr
    return old, new


def documented(smfq):
    """Not the reports' views, whose figures a release may correct."""
    views = ("WQ", "WTAS", "tasks", "wq_cf_calls", "wtas_cf_calls", "wtas_latches")
    found = smfq.columns("table") | {name: smfq.columns("view")[name] for name in views}
    storage = ("packed_", "hourly_", "daily_", "coverage", "table_traces")
    return {name: columns for name, columns in found.items() if not name.startswith(storage)}


def behaviour(smfq, relations):
    """Each value, and how it compares: with blanks after it, and with itself as another type."""
    cell = """{0}, {0} = {0} || ' ', {0} = iif(typeof({0}) = 'text', {0} + 0, {0} || '')"""
    with closing(sqlite3.connect(smfq.db)) as db:
        return {
            name: db.execute(
                f"""SELECT {", ".join(cell.format(f'"{c}"') for c in columns)} FROM {name}"""
            ).fetchall()
            for name, columns in relations.items()
        }


def test_every_table_keeps_its_columns_values_types_and_collation(pair):
    old, new = pair
    relations = documented(old)
    columns = new.columns("table", "view")
    assert {name: columns[name][: len(relations[name])] for name in relations} == relations
    before = behaviour(old, relations)
    assert all(before[name] for name in ("WTID", "QJST", "QQST", "finding_acks", "service_map"))
    assert behaviour(new, relations) == before


def test_a_fresh_load_stores_the_same_rows(pair, smfq):
    old, _ = pair
    smfq.load(*held())
    smfq.run("prune", "--before", at(days=2).date())
    relations = {name: columns for name, columns in documented(old).items() if name.isupper()}
    assert behaviour(smfq, relations) == behaviour(old, relations)


def test_summaries_maps_and_acknowledgements_still_answer(pair):
    _, new = pair
    polled = new.report("cf-gets", "--queue", "POLLED", "--by", "day")
    assert [(row["gets"], row["readlists"]) for row in polled] == [(90_000, 70)] * 3
    assert new.sql("SELECT sum(wait_us) FROM latches") == [(3 * 700,)]
    in_group = new.report("valid-gets", "--qsg", "QSGB", "--by", "total")
    assert sum(row["gets"] for row in in_group) == 3 * (5 + 3 + 40 + 500)
    assert [row["gets"] for row in new.report("valid-gets", "--service", "Polling")] == [270_000]
    assert "known" in new.run("ack", "--list").stdout


def assert_intact_then_migrated(smfq, pair):
    old, new = pair
    assert smfq.sql("PRAGMA integrity_check") == [("ok",)]
    was_too_late = smfq.sql("PRAGMA user_version") != [(2,)]
    assert smfq.contents() == (new if was_too_late else old).contents()
    smfq.run("info", "--verify")
    assert smfq.contents() == new.contents()


def test_a_killed_migration_loses_nothing(pair, smfq):
    with old_database(smfq).start("info", stderr=subprocess.PIPE) as process:
        assert any(b"50% done" in line for line in process.stderr)
        process.kill()
    assert_intact_then_migrated(smfq, pair)


def test_a_full_disk_leaves_the_old_format(pair, smfq):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

    assert "make room" in old_database(smfq).run("info", code=1, preexec_fn=limit_file_size).stderr
    assert smfq.sql("PRAGMA user_version") == [(2,)] and database_files(smfq) == ["smf.db"]
    assert_intact_then_migrated(smfq, pair)
