"""Two databases, exported separately and combined, against one that holds everything."""

import csv
import io
import os
import re
import sqlite3
import subprocess
import sys
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).resolve().parents[1] / "e2e"))
import records  # noqa: E402

REPORTS = ["valid-gets", "cf-gets", "queue-summary"]
NAMES = ['A"B,C', "\\N", "NULL", "", "BACK\\", '"', "ACCENTS", " LEAD", "case", "CASE", "=1+1"]
OWN_IDS = {"RECORD_ID", "TASK_ID", "ROW_ID"}


def smfq(*arguments):
    command = [records.BUILD / "smfq", *arguments]
    return subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def awkward_records():
    queues = [{"BASE_NAME": name, "GET_COUNT": 8, "TOTAL_VALID_GETS": 1} for name in NAMES]
    # 1.005 is a tie, and 0.004999999 must not be rounded twice.
    queues += [
        {"BASE_NAME": "TIE", "GET_COUNT": 20000, "TOTAL_VALID_GETS": 201},
        {"BASE_NAME": "NEARLY", "GET_COUNT": 10**9, "TOTAL_VALID_GETS": 49999},
    ]
    twice = "".join(records.task("2025-03-04 09:00", [q], qmgr="q/=%") for q in queues * 2)
    nameless = "".join(records.task("2025-03-04 09:01", [queue], qmgr="") for queue in queues)
    content = records.dump(twice, nameless)
    return content.replace("ACCENTS".encode("cp500"), "Größe £".encode("cp500"))


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """one.db and two.db each hold part of every day, and share some records; all.db has both."""
    folder = tmp_path_factory.mktemp("databases")
    smfq("sample", "-o", folder / "sample.smf", "--size", "4M")
    bodies = records.split((folder / "sample.smf").read_bytes())
    # A task's overflow records stay with it, since both have the same minute.
    minutes = [int.from_bytes(body[2:6], "big") // 6000 % 7 for body in bodies]
    parts = {"one": range(0, 4), "two": range(3, 7)}
    for name, wanted in parts.items():
        content = records.join(body for body, at in zip(bodies, minutes) if at in wanted)
        if name == "one":
            content += awkward_records()
        if name == "one" and os.environ.get("SMFQ_REFERENCE"):
            content += Path(os.environ["SMFQ_REFERENCE"], "dumps", "every-field.smf").read_bytes()
        (folder / f"{name}.smf").write_bytes(content)
        for database in (name, "all"):
            smfq("load", "-q", "--db", folder / f"{database}.db", folder / f"{name}.smf")
    return folder


@pytest.fixture(scope="session")
def tables(folder):
    """Each table's columns, less the ids, and its rows in all.db."""
    smfq("export", "-q", "--db", folder / "all.db", "-o", folder / "names")
    names = re.findall(r'TABLE IF NOT EXISTS "(\w+)"', (folder / "names/tables.sql").read_text())
    assert len(names) == 30
    found = {}
    with closing(sqlite3.connect(folder / "all.db")) as db:
        for table in map(str.upper, names):
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            columns = [column for column in columns if column not in OWN_IDS]
            listed = ", ".join(f'"{column}"' for column in columns)
            found[table] = columns, db.execute(f"SELECT {listed} FROM {table}").fetchall()
    return found


@pytest.fixture(scope="module")
def answers(engine, folder, tables):
    """What the engine holds after both exports, and then a part of the first one again."""
    loads = [("one", []), ("two", ["--gzip"]), ("one", ["--table=WQ", "--from=2025-03-04 09:01"])]
    for database, options in loads:
        target = folder / f"for {engine.dialect}"
        db = folder / f"{database}.db"
        smfq("export", "-q", "--db", db, "-o", target, "--dialect", engine.dialect, *options)
        engine.load(target)

    def cell(column):
        if column in ("QMGR", "SUBSYSTEMID") and engine.dialect == "spark":
            return f"coalesce({column}, '')"
        return engine.name(column)

    statements = [
        f"SELECT '{table}', {', '.join(map(cell, columns))} FROM {table}"
        for table, (columns, _) in tables.items()
    ]
    views = [report.replace("-", "_") + end for report in REPORTS for end in ("", "_by_day")]
    statements += [f"SELECT '{view}', v.* FROM {view} v" for view in views]
    statements += [
        "SELECT 'joined', count(*) FROM WQ JOIN WTID USING (TASK_ID)",
        "SELECT 'empty', count(*) FROM WQ WHERE BASE_NAME = ''",
        "SELECT 'word', count(*) FROM WQ WHERE BASE_NAME = 'NULL'",
    ]
    if engine.dialect == "spark":
        statements.append("SELECT DISTINCT 'files', input_file_name() FROM WQ")
    found = defaultdict(list)
    for label, *cells in engine.query(statements):
        found[label].append(cells)
    return found


def test_summaries_load_and_are_not_doubled(engine, folder, tmp_path):
    db, target = tmp_path / "pruned.db", tmp_path / "summaries"
    smfq("load", "-q", "--db", db, folder / "sample.smf")
    with closing(sqlite3.connect(db)) as connection:
        first_day = "FROM WQ WHERE DATE < (SELECT max(DATE) FROM WQ)"
        expected = connection.execute(f"SELECT count(*), sum(GET_COUNT) {first_day}").fetchone()
    smfq("prune", "-q", "--db", db, "--keep-detail", "1")
    options = "--dialect", engine.dialect, "--summaries", "hourly", "--table", "WQ"
    smfq("export", "-q", "--db", db, "-o", target, "--to", "2025-03-04", *options)
    engine.load(target)
    engine.load(target)
    found = engine.query(["SELECT sum(ROW_COUNT), sum(GET_COUNT) FROM HOURLY_WQ"])[0]
    assert tuple(map(int, found)) == expected


def plain(value):
    """As the clients print it. PostgreSQL drops a time's trailing zeros."""
    text = "NULL" if value is None else str(value)
    is_time = re.fullmatch(r"\d\d:\d\d:\d\d\.\d+", text)
    return text.rstrip("0").rstrip(".") if is_time else text


def test_row_counts_equal_sqlites(answers, tables):
    assert len(tables["WQ"][1]) > 100
    assert {t: len(answers[t]) for t in tables} == {t: len(rows) for t, (_, rows) in tables.items()}


def test_every_value_arrives_unaltered(answers, tables):
    for table, (_, rows) in tables.items():
        arrived = Counter(tuple(map(plain, row)) for row in answers[table])
        expected = Counter(tuple(map(plain, row)) for row in rows)
        assert list(arrived - expected)[:1] == list(expected - arrived)[:1] == [], table


def test_empty_text_and_the_word_null_stay_text(answers, tables):
    columns, rows = tables["WQ"]
    names = Counter(row[columns.index("BASE_NAME")] for row in rows)
    assert names["NULL"] == 3
    assert (answers["empty"], answers["word"]) == ([[str(names[""])]], [["3"]])


def test_each_queue_joins_one_task(answers, tables):
    assert answers["joined"] == [[str(len(tables["WQ"][1]))]]


def comparable(row):
    """Numbers to 12 digits: SQLite adds up 64-bit quantities in floating point."""
    is_number = re.compile(r"-?[\d.]+([eE][-+]?\d+)?").fullmatch
    return [f"{float(c) + 0:.12g}" if is_number(c) else "" if c == "NULL" else c for c in row]


@pytest.mark.parametrize("by", ["total", "day"])
@pytest.mark.parametrize("report", REPORTS)
def test_views_equal_the_reports(answers, folder, report, by):
    text = smfq("report", report, "--db", folder / "all.db", "--by", by, "--written", "--raw")
    _, *expected = csv.reader(io.StringIO(text))
    view = answers[report.replace("-", "_") + ("_by_day" if by == "day" else "")]
    first = 1 if by == "total" else 0  # A total's period is a day in one and a moment in the other.
    assert expected
    assert sorted(comparable(r[first:]) for r in view) == sorted(
        comparable(r[first:]) for r in expected
    )


def test_spark_keeps_parquet_by_date_and_queue_manager(engine, answers):
    if engine.dialect != "spark":
        pytest.skip("only Spark's tables are partitioned")
    assert len(answers["files"]) >= 6
    for (file,) in answers["files"]:
        assert re.search(r"/wq/DATE=[\d-]{10}/QMGR=[^/]+/[^/]+\.parquet$", file)


def test_a_value_that_does_not_fit_fails_the_whole_load(engine, answers, tmp_path):
    if engine.dialect == "spark":
        pytest.skip("Spark has no transaction over several tables")
    dump, db, out = tmp_path / "new.smf", tmp_path / "new.db", tmp_path / "out"
    dump.write_bytes(records.dump(records.task("2030-01-02 09:00", [{}])))
    smfq("load", "-q", "--db", db, dump)
    smfq("export", "-q", "--db", db, "-o", out, "--dialect", engine.dialect)
    (out / "WQ.csv").write_text((out / "WQ.csv").read_text().replace("2030-01-02", "2030-13-02"))
    with pytest.raises(AssertionError, match="2030-13-02"):
        engine.load(out)
    assert engine.query(["SELECT count(*) FROM WTID"])[0] == [str(len(answers["WTID"]))]


def test_views_keep_their_types_so_that_a_later_export_can_replace_them(engine, answers):
    if engine.dialect != "postgresql":
        pytest.skip("the others replace a view whatever its types")
    types = engine.query(
        [
            "SELECT DISTINCT column_name, data_type FROM information_schema.columns"
            " WHERE table_name IN ('valid_gets', 'cf_gets', 'queue_summary')"
            " AND data_type LIKE '%int%' ORDER BY 1"
        ]
    )
    wide = ["getting_tasks", "max_selector_bytes", "messages", "valid_gets", "valid_puts"]
    assert dict(types[:-1]) == dict.fromkeys(wide, "bigint") | {"max_depth": "integer"}
