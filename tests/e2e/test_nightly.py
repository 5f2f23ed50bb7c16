"""A nightly load can be repeated, killed, crowded and pruned."""

import gzip
import json
import resource
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing
from datetime import date, timedelta

import openpyxl
import pytest
from conftest import empty_database
from processes import database_files, heed_interrupts, without_privilege
from records import dump, interval, join, overflow, split, task


def tasks(day, hours):
    queue = {"BASE_NAME": "Q", "GET_COUNT": 10}
    return [task(f"{day} {hour:02}:00", [queue], correlator="7" * 32) for hour in hours]


def gets_by_day(smfq):
    return {row["period"]: row["gets"] for row in smfq.report("valid-gets", "--by", "day")}


def test_a_dump_again_in_another_form_adds_nothing(smfq, sample):
    data = (sample.folder / "sample.smf").read_bytes()
    shutil.copy(sample.db, smfq.db)
    bare = smfq.write("renamed.gz", gzip.compress(b"".join(split(data)), 1))
    stored = len(split(data)) - 2
    assert f" 0 stored, {stored:,} skipped as already loaded" in smfq.run("load", bare).stderr
    assert smfq.contents() == sample.contents()


def test_an_overlapping_dump_adds_only_what_is_new(smfq):
    smfq.load(*tasks("2025-03-04", range(4, 12)))
    assert "12 stored, 8 skipped" in smfq.load(*tasks("2025-03-04", range(20))).stderr
    assert gets_by_day(smfq) == {"2025-03-04": 200}


def test_dumps_joined_into_one_file_may_overlap(smfq, sample):
    records = split((sample.folder / "sample.smf").read_bytes())[:50]
    assert (
        "49 stored, 29 skipped" in smfq.run("load", "-", stdin=join(records[:30] + records)).stderr
    )


@pytest.fixture(scope="module")
def big_dump(sample):
    """Large enough to spill SQLite's cache into the file before it ends."""
    sample.run("sample", "--size", "70M", "--start", "2025-03-05", "-o", "big.smf")
    return sample.folder / "big.smf"


@pytest.fixture(scope="module")
def undisturbed(sample, big_dump):
    program = sample.beside("undisturbed")
    program.load(*tasks("2025-03-04", [1]))
    program.run("load", big_dump)
    return program.contents()


def stalled_load(smfq, data):
    """A load that has written to the disk, and is waiting for the rest of its input."""

    def size():
        return sum(path.stat().st_size for path in smfq.folder.glob("smf.db*"))

    before = size()
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    process = smfq.start("load", "-", preexec_fn=heed_interrupts, **pipes)
    process.stdin.write(data[:-100000])
    process.stdin.flush()
    while size() < before + 100000:
        assert process.poll() is None
        time.sleep(0.02)
    return process


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM])
def test_a_load_that_is_stopped_leaves_what_was_there(smfq, big_dump, undisturbed, number):
    smfq.load(*tasks("2025-03-04", [1]))
    before = smfq.contents()
    with stalled_load(smfq, big_dump.read_bytes()) as process:
        process.send_signal(number)
        assert process.wait(60) == -number
    assert (database_files(smfq) == ["smf.db"]) == (number != signal.SIGKILL)

    assert gets_by_day(smfq) == {"2025-03-04": 10}
    assert smfq.sql("PRAGMA integrity_check") == [("ok",)]
    assert smfq.contents() == before
    smfq.run("load", big_dump)
    assert smfq.contents() == undisturbed


@pytest.mark.parametrize("room", [0, 3_000_000, 6_000_000])
def test_a_full_disk_fails_the_load_and_leaves_what_was_there(smfq, big_dump, undisturbed, room):
    smfq.load(*tasks("2025-03-04", [1]))
    before = smfq.contents()
    limit = smfq.db.stat().st_size + room

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    assert "make room" in smfq.run("load", big_dump, code=1, preexec_fn=limit_file_size).stderr
    assert database_files(smfq) == ["smf.db"]
    assert smfq.contents() == before
    smfq.run("load", big_dump)
    assert smfq.contents() == undisturbed


def test_loads_at_once_take_turns_even_to_create_the_database(smfq, sample):
    loads = [smfq.start("load", "-q", sample.folder / "sample.smf") for _ in range(3)]
    assert [process.wait(300) for process in loads] == [0, 0, 0]
    assert smfq.contents() == sample.contents()


def test_during_a_load_a_report_answers_and_a_second_load_waits(smfq, big_dump):
    smfq.load(*tasks("2025-03-04", [1]))
    smfq.write("later.smf", dump(*tasks("2025-03-04", [2])))
    data = big_dump.read_bytes()
    with stalled_load(smfq, data) as first:
        second = smfq.start("load", "later.smf", stderr=subprocess.PIPE)
        assert gets_by_day(smfq) == {"2025-03-04": 10}
        assert b"waiting for another program" in second.stderr.readline()
        first.communicate(data[-100000:])
    second.communicate()
    assert (first.returncode, second.returncode) == (0, 0)
    after = gets_by_day(smfq)
    assert after["2025-03-04"] == 20 and "2025-03-05" in after


def test_every_sheet_of_a_workbook_comes_from_the_same_data(smfq):
    smfq.load(*tasks("2025-03-04", [1]))
    (smfq.folder / "mine").mkdir()
    for name, subject in (("first", "A"), ("last", "Z")):
        text = f"-- How many?\n--\n-- subject {subject}\n-- column n Ticks.\nSELECT n FROM ticks;"
        smfq.write(f"mine/{name}.sql", text)
    with closing(sqlite3.connect(smfq.db, isolation_level=None, timeout=300)) as writer:
        writer.execute("CREATE TABLE ticks AS SELECT 0 AS n")
        with smfq.start("report", "--all", "--reports", "mine", "-o", "all.xlsx") as report:
            while report.poll() is None:
                writer.execute("UPDATE ticks SET n = n + 1")
                time.sleep(0.005)
    assert report.returncode == 0
    book = openpyxl.load_workbook(smfq.folder / "all.xlsx")
    assert book["first"]["A2"].value == book["last"]["A2"].value >= 0


@pytest.mark.parametrize("is_first_load", [False, True])
@pytest.mark.parametrize("file_mode", [0o444, 0o644])
def test_a_reader_with_no_write_access_after_a_killed_load(
    smfq, big_dump, file_mode, is_first_load
):
    if is_first_load:
        smfq.run("load", "--qsg-map", smfq.write("groups.csv", "qmgr,qsg\nMQ01,QSGA\n"))
    else:
        smfq.load(*tasks("2025-03-04", [1]))
    with stalled_load(smfq, big_dump.read_bytes()) as process:
        process.kill()
    for path in smfq.folder.glob("smf.db*"):
        path.chmod(file_mode)
    smfq.folder.chmod(0o555)
    command = [*without_privilege(smfq), "query", "SELECT count(*) AS n FROM WQ"]
    try:
        result = smfq.run(*command, code=1 if is_first_load else 0)
    finally:
        smfq.folder.chmod(0o755)
    if is_first_load:
        assert "was killed" in result.stderr and "write access" in result.stderr
    else:
        assert result.stdout == "n\n1\n"


def test_reports_work_on_a_read_only_database_even_with_stale_views(smfq):
    smfq.load(*tasks("2025-03-04", [1]))
    smfq.sql("DROP VIEW valid_gets")
    before = smfq.db.read_bytes()
    smfq.db.chmod(0o444)
    smfq.folder.chmod(0o555)
    command = without_privilege(smfq)
    try:
        assert smfq.rows(*command, "report", "valid-gets")[0]["gets"] == 10
        assert smfq.rows(*command, "query", "SELECT count(*) AS n FROM WQ") == [{"n": 1}]
        for words in (["info"], ["check"], ["prune", "--keep", 1, "--dry-run"]):
            smfq.run(*command, *words, "--quiet")
        assert "write access" in smfq.run(*command, "load", "built.smf", code=1).stderr
    finally:
        smfq.folder.chmod(0o755)
    assert smfq.db.read_bytes() == before


def test_a_folder_that_is_empty_or_unreadable_does_not_stop_the_others(smfq):
    for name in ("empty", "in/lost+found"):
        (smfq.folder / name).mkdir(parents=True)
    smfq.write("in/z.smf", dump(*tasks("2025-03-04", [1])))
    (smfq.folder / "in/lost+found").chmod(0)
    result = smfq.run(*without_privilege(smfq), "load", "--format", "json", "empty", "in", code=1)
    (smfq.folder / "in/lost+found").chmod(0o700)
    assert [(file["file"], file["error"]) for file in json.loads(result.stdout)["files"]] == [
        ("empty", "empty: the folder holds no files"),
        ("in/lost+found", "in/lost+found: Permission denied"),
        ("in/z.smf", None),
    ]
    assert smfq.sql("SELECT count(*) FROM WTID") == [(1,)]


def test_prune_leaves_what_a_load_of_the_later_day_alone_would(smfq, sample):
    shutil.copy(sample.db, smfq.db)
    records = split((sample.folder / "sample.smf").read_bytes())
    later = [record for record in records[1:-1] if record[6:10].hex() == "0125063f"]
    dropped = len(records) - 2 - len(later)

    assert f"would drop {dropped:,} records" in smfq.run("prune", "--keep", 1, "--dry-run").stdout
    assert smfq.db.read_bytes() == sample.db.read_bytes()
    assert f"dropped {dropped:,} records" in smfq.run("prune", "--before", "2025-03-04").stderr
    empty = len(empty_database())
    assert smfq.db.stat().st_size - empty < 0.65 * (sample.db.stat().st_size - empty)

    alone = smfq.beside("alone")
    alone.run("load", "-", stdin=join(later))
    ours, theirs = smfq.contents(), alone.contents()
    # Groups are remembered, and coverage splits its rows wherever memory happened to fill.
    for name in ("qsg_sightings", "coverage"):
        del ours[name], theirs[name]
    assert smfq.report("inventory") == alone.report("inventory")
    assert {name: len(rows) for name, rows in ours.items()} == {
        n: len(r) for n, r in theirs.items()
    }
    assert smfq.report("cf-gets") == alone.report("cf-gets")
    assert f"{dropped:,} stored" in smfq.run("load", sample.folder / "sample.smf").stderr


@pytest.mark.parametrize(
    "task_time, overflow_time, left",
    [
        ("2025-03-03 23:59:59.99", "2025-03-04 00:00:00.00", 0),
        ("2025-03-04 00:00:00.00", "2025-03-03 23:59:59.99", 2),
    ],
)
def test_an_overflow_record_is_pruned_with_its_task(smfq, task_time, overflow_time, left):
    queues = [{"BASE_NAME": "Q", "GET_COUNT": 1}]
    both = [task(task_time, queues, correlator="7" * 32), overflow(overflow_time, "7" * 32, queues)]
    smfq.load(*reversed(both))
    smfq.run("prune", "--before", "2025-03-04")
    assert sum(row["gets"] for row in smfq.report("valid-gets", "--from", "2025-03-04")) == left
    assert (
        smfq.sql("SELECT count(*) FROM WQ") == smfq.sql("SELECT count(*) FROM records") == [(left,)]
    )
    smfq.load(*both)
    assert gets_by_day(smfq) == {task_time[:10]: 2}


def test_keep_is_not_misled_by_a_record_from_the_future(smfq):
    days = [str(date.today() - timedelta(days=ago)) for ago in (56, 51, -400)]
    smfq.load(*(interval(f"{day} 12:00", QMST={}) for day in days))
    smfq.run("prune", "--keep", 5)
    assert smfq.sql("SELECT DATE FROM QMST") == [(days[1],), (days[2],)]


def test_keep_counts_from_today_in_a_database_with_no_data(smfq):
    smfq.load(*tasks("2025-03-04", [1]))
    smfq.run("prune", "--before", "2025-03-05")
    assert f"0 records from before {date.today()}" in smfq.run("prune", "--keep", 1).stderr


@pytest.mark.parametrize(
    "options",
    [[], ["--keep", 0], ["--keep", 1, "--before", "today"], ["--before", "2025-03-04 10:07"]],
)
def test_prune_refuses_an_unclear_request(smfq, options):
    assert "--" in smfq.run("prune", *options, code=2).stderr
