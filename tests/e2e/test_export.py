"""export's files, read without an engine. tests/engines loads them into real ones."""

import csv
import fcntl
import gzip
import os
import re
import resource
import shutil
import subprocess
from collections import Counter

import forms
import pytest
import records
from records import interval, overflow, task

DIALECTS = ["postgresql", "mysql", "db2", "spark"]
SCRIPTS = {"manifest.csv", "tables.sql", "views.sql", "load.sql", "load.sh"}
NOON = "2025-03-04 12:00"


def read(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def export(smfq, *options, name="out"):
    smfq.run("export", "-o", name, *options)
    return smfq.folder / name


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {str(p.relative_to(folder)): p.read_bytes() for p in found if p.name != ".smfq-export"}


def keys(folder, table="WQ"):
    rows = read(folder / f"{table}.csv")
    return [(row["RECORD_ID"], row["TASK_ID"], row.get("ROW_IN_RECORD")) for row in rows]


@pytest.fixture
def small(smfq):
    queues = [{"BASE_NAME": "PAY.IN", "GET_COUNT": 5}, {"BASE_NAME": "OTHER"}]
    smfq.load(task(NOON, queues), interval(NOON, QPST={"BUFFERPOOL": 1}))
    return smfq


@pytest.mark.parametrize("dump", ["every-field", "mq8-channels", "mq10-mixed"])
def test_every_value_is_the_databases_and_fits_db2s_column(loaded, tmp_path, dump):
    smfq = loaded(dump)
    smfq.run("export", "-o", tmp_path, "--dialect", "db2")
    types = definitions(tmp_path)
    listed = {row["table"].upper(): row["file"] for row in read(tmp_path / "manifest.csv")}
    for table, columns in types.items():
        rows = read(tmp_path / listed[table]) if table in listed else []
        names = [row[1] for row in smfq.sql(f"PRAGMA table_info({table})")]
        names = [name for name in names if name not in ("RECORD_ID", "TASK_ID", "ROW_ID")]
        stored = smfq.sql(f"SELECT {', '.join(f'[{name}]' for name in names)} FROM {table}")
        assert [[row[name] for name in names] for row in rows] == [
            ["" if value is None else str(value) for value in row] for row in stored
        ]
        for name, (kind, width) in columns.items():
            cells = [row[name] for row in rows if row[name]]
            if kind == "INTEGER":
                assert all(-(2**31) <= int(cell) < 2**31 for cell in cells), name
            elif kind.endswith("CHAR"):
                assert all(len(cell.encode()) <= width for cell in cells), name


@pytest.mark.parametrize("dialect, null", [("postgresql", ""), ("mysql", "NULL")])
def test_text_is_quoted_and_null_is_not(smfq, dialect, null):
    dump = records.dump(task(NOON, [{"OPEN_NAME": '=A"B,\\N e', "BASE_NAME": "NULL"}], qmgr=""))
    smfq.run("load", "-", stdin=dump.replace("N e".encode("cp500"), "N é".encode("cp500")))
    line = (export(smfq, "--dialect", dialect) / "WQ.csv").read_text("utf-8").splitlines()[1]
    assert f',2025-03-04,12:00:00.000000,"SYSA","",{null},"930",' in line
    assert ',"=A""B,\\N é","NULL",' in line


def test_keys_are_the_same_from_any_database_and_differ_between_records(smfq):
    first, second = task(NOON, [{}, {}]), task(NOON, [{}])
    smfq.load(first, first, second)
    together = keys(export(smfq))
    assert len(set(together)) == len(together) == 3
    smfq.db.unlink()
    smfq.load(second, first)
    assert keys(export(smfq)) == [together[2], *together[:2]]


def test_a_time_filter_keeps_the_keys_of_identical_records(smfq):
    smfq.load(task("2001-03-01 12:00", [{}]))
    smfq.run("load", smfq.write("ams.smf", records.join([forms.ams_record(1)] * 2)))
    whole = [row["RECORD_ID"] for row in read(export(smfq) / "AMS.csv")]
    part = export(smfq, "--utc", "--from", "2002-01-01")
    assert [row["RECORD_ID"] for row in read(part / "AMS.csv")] == whole and len(set(whole)) == 2


def test_overflow_queues_carry_their_tasks_key(smfq):
    correlator = "AB" * 16
    smfq.load(task(NOON, [{}], correlator=correlator), overflow(NOON, correlator, [{}]))
    out = export(smfq)
    ((task_record, task_id, _),) = keys(out, "WTID")
    own, more = keys(out)
    assert own[:2] == (task_record, task_id)
    assert more[0] != task_record and more[1] == task_id


def test_the_resolved_group_is_added_and_qsg_is_left_alone(smfq):
    smfq.load(task(NOON, [{}]), interval(NOON, QCCT={"QSG_NAME": "QSG1"}))
    (row,) = read(export(smfq, "--qsg", "qsg1") / "WQ.csv")
    assert (row["QSG"], row["SHARING_GROUP"]) == ("", "QSG1")


def test_a_table_that_cannot_apply_a_filter_is_left_out_and_named(small):
    message = small.run("export", "-q", "-o", "out", "--queue", "pay.*").stderr
    assert re.search(r"left out .* --queue:.* QPST", message)
    assert set(files(small.folder / "out")) == SCRIPTS | {"WQ.csv"}
    assert [row["BASE_NAME"] for row in read(small.folder / "out/WQ.csv")] == ["PAY.IN"]


@pytest.mark.parametrize(
    "options, message",
    [
        ([], "-o DIR"),
        (["-o", "out", "--dialect", "oracle"], "postgresql"),
        (["-o", "out", "--table", "WTIX"], "did you mean 'WTID'"),
        (["-o", "out", "--table", "qpst", "--queue", "A"], "QPST cannot apply --queue"),
    ],
)
def test_wrong_usage_writes_nothing(small, options, message):
    assert message in small.run("export", *options, code=2).stderr
    assert not (small.folder / "out").exists()


@pytest.mark.parametrize("options, suffix", [([], ".csv"), (["--gzip"], ".csv.gz")])
def test_more_partitions_than_open_files(smfq, options, suffix):
    names = [f"Q{number}" for number in range(70)]
    smfq.load(*(task(NOON, [{}], qmgr=name) for name in 2 * [*names, "../a", ""]))
    out = export(smfq, "--dialect", "spark", "--table", "WQ", *options)
    folders = dict(zip(names, names), **{"../a": "%2E%2E%2F%61", "": "__HIVE_DEFAULT_PARTITION__"})
    manifest = {row["file"]: row for row in read(out / "manifest.csv")}
    assert set(files(out)) == SCRIPTS | set(manifest) and len(manifest) == len(folders)
    for name, folder in folders.items():
        path = f"WQ/day=2025-03-04/queue_manager={folder}/rows{suffix}"
        assert [row["QMGR"] for row in read(out / path)] == [name, name]
        assert manifest[path]["rows"] == "2"
        assert manifest[path]["bytes"] == str((out / path).stat().st_size)


def test_an_export_replaces_the_last_and_spares_other_files(small):
    out = export(small, "--dialect", "spark")
    (out / "WQ/notes.txt").write_text("mine")
    (out / "QMAC.csv").write_text("mine")
    export(small, "--table", "QPST")
    assert set(files(out)) == SCRIPTS | {"QPST.csv", "QMAC.csv", "WQ/notes.txt"}
    assert not (out / "QPST").exists()


@pytest.mark.parametrize("name", ["WQ.csv", "load.sql"])
def test_a_users_file_in_the_way_is_kept(small, name):
    (small.folder / "out").mkdir()
    small.write(f"out/{name}", "mine")
    assert "in the way" in small.run("export", "-o", "out", code=1).stderr
    assert os.listdir(small.folder / "out") == [name]
    assert files(small.folder / "out") == {name: b"mine"}


def test_a_failed_write_leaves_the_last_export_or_nothing(small):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (30000, 30000))

    before = files(export(small, "--table", "QPST"))
    for name in ("out", "new"):
        assert "too large" in small.run("export", "-o", name, code=1, preexec_fn=limit).stderr
    assert files(small.folder / "out") == before
    assert not (small.folder / "new").exists()


def test_a_killed_export_shows_no_file_and_the_next_clears_up(sample, smfq):
    shutil.copy(sample.db, smfq.db)
    out = smfq.folder / "out"
    with smfq.start("export", "-o", out, "--gzip") as process:
        while not (out / ".smfq-unfinished/2.part").exists():
            assert process.poll() is None
        process.kill()
    assert all(name.endswith(".part") for name in files(out))
    assert set(files(export(smfq, "--table", "QPST"))) == SCRIPTS | {"QPST.csv"}


def test_two_exports_do_not_share_a_folder(small):
    with open(export(small) / ".smfq-export", "r+b") as register:
        fcntl.lockf(register, fcntl.LOCK_EX)
        assert "another export" in small.run("export", "-o", "out", code=1).stderr


def test_load_sh_refuses_a_file_that_was_cut_short(small):
    out = export(small)
    (out / "WQ.csv").write_text("".join((out / "WQ.csv").read_text().splitlines(True)[:-1]))
    done = subprocess.run(["sh", out / "load.sh", "--version"], capture_output=True, text=True)
    assert done.returncode == 1 and "WQ.csv is missing or is not" in done.stderr


def definitions(folder):
    """{table: {column: (type, width)}}. A name that is not quoted is not found."""
    text = (folder / "tables.sql").read_text()
    return {
        table: {
            name: (kind.upper(), int(width or 0))
            for name, kind, width in re.findall(r'^  ["`](\w+)["`] (\w+)(?:\((\d+))?', body, re.M)
        }
        for table, body in re.findall(r'TABLE IF NOT EXISTS ["`](\w+)["`] \((.*?);', text, re.S)
    }


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_table_is_defined_with_quoted_names_even_if_empty(small, dialect):
    tables = definitions(export(small, "--dialect", dialect, "--qmgr", "NONE"))
    assert len(tables) == 30
    for table, columns in tables.items():
        stored = {row[1] for row in small.sql(f"PRAGMA table_info({table})")}
        added = {"SHARING_GROUP"} | ({"ROW_IN_RECORD"} if "ROW_ID" in stored else set())
        assert {name.upper() for name in columns} == stored - {"ROW_ID"} | added


# Bytes in a row. Db2 adds 4 for a length and 1 for a null; a CLOB leaves a descriptor. PostgreSQL
# may pad each value to 8, and moves long text out of the row, as InnoDB does.
def db2_bytes(kind, width):
    sizes = {"INTEGER": 4, "BIGINT": 8, "DATE": 4, "CHAR": width, "VARCHAR": width + 4, "CLOB": 312}
    return sizes[kind] + 1


def mysql_bytes(kind, width):
    return {"CHAR": width, "VARCHAR": min(4 * width + 2, 258), "MEDIUMTEXT": 42}.get(kind, 8) + 1


def postgresql_bytes(kind, _):
    return {"UUID": 16, "TEXT": 32}.get(kind, 8) + 1


@pytest.mark.parametrize(
    "dialect, size_of, row_bytes, columns, name_length",
    [
        ("db2", db2_bytes, 32677, 1012, 128),  # With 32 KB pages.
        ("mysql", mysql_bytes, 8126 - 18, 1017, 64),  # InnoDB with 16 KB pages.
        ("postgresql", postgresql_bytes, 8160 - 24, 1600, 63),
    ],
)
def test_tables_are_within_the_engines_limits(
    small, dialect, size_of, row_bytes, columns, name_length
):
    for table, types in definitions(export(small, "--dialect", dialect)).items():
        assert len(types) <= columns, table
        assert max(map(len, types)) <= name_length, table
        assert sum(size_of(*kind) for kind in types.values()) <= row_bytes, table


@pytest.mark.parametrize("dialect", DIALECTS)
def test_views_have_the_models_own_expressions(small, dialect):
    views = (export(small, "--dialect", dialect) / "views.sql").read_text()
    for report in ("valid-gets", "cf-gets", "queue-summary"):
        own = small.run("report", report, "--sql").stdout
        sums = Counter(re.findall(r"sum\(\w+\)", own))
        assert sums["sum(valid_gets)"] == 1
        for name in (report.replace("-", "_") + end for end in ("", "_by_day")):
            view = re.search(rf"VIEW {name} AS\n(.*?);", views, re.S)[1]
            assert Counter(re.findall(r"sum\(\w+\)", view)) == sums
            assert ("ORDER BY" in view) == (dialect != "db2")
