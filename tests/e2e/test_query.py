"""smfq query: reading only, errors that say where, and queries written for Db2."""

import csv
import io
import os

import pytest
from records import interval, task


def gets(name, count):
    return [{"BASE_NAME": name, "GET_COUNT": count}]


@pytest.fixture
def db(smfq):
    smfq.load(
        task("2025-03-04 10:00", gets("A", 102), qmgr="MQ01", qsg="QSGA"),
        task("2025-03-04 10:00", gets("B", 7), qmgr="MQ02", qsg="GB"),
        task("2025-03-04 10:00", gets("ALONE", 1), qmgr="MQ03", qsg=""),
        # An older release names its group only in the channel initiator's statistics.
        task("2025-03-04 10:00", gets("OLD", 5), qmgr="MQ04"),
        interval("2025-03-04 10:00", QCCT={"QSG_NAME": "QSGA"}, qmgr="MQ04"),
    )
    return smfq


@pytest.mark.parametrize("name", ["WQ", "MQSMF.WQ", "mqsmf.wq", '"MQSMF"."WQ"', "main.WQ"])
def test_the_prefix_is_always_accepted(db, name):
    assert db.rows("query", f"SELECT sum(GET_COUNT) AS n FROM {name}") == [{"n": 115}]


def test_the_prefix_reaches_report_views(db):
    assert db.rows("query", "SELECT max(gets) AS n FROM MQSMF.valid_gets") == [{"n": 102}]


def test_a_windows_file_with_several_statements(db):
    text = "\ufeff-- one; two\r\nSELECT 'a;b' AS a;;\r\nSELECT 2 AS b;\r\n/* end */\r\n\x1a"
    expected = 'a\n"a;b"\n\nb\n2\n'
    assert db.run("query", "-f", db.write("q.sql", text)).stdout == expected
    assert db.run("query", "-f", "-", stdin=text.encode()).stdout == expected


def test_blobs_are_hexadecimal(db):
    out = db.run("query", "SELECT x'00ff1a' AS a, x'' AS b, x'ab' AS c", "--format", "json")
    assert out.stdout == '{"a":"00FF1A","b":"","c":"AB"}\n'


def test_an_empty_result_has_a_header_and_a_note(db):
    result = db.run("query", "SELECT QMGR FROM WQ WHERE 0")
    assert result.stdout == "QMGR\n" and "no row" in result.stderr


@pytest.mark.parametrize(
    "sql, message",
    [
        ("SELECT 1;\r\nSELECT 'é', NOPE FROM WQ", "line 2, column 13: no such column: NOPE"),
        ("SELECT 1\n  FROM MQSMF.WQQ", "line 2, column 14: no such table"),
        ("SELECT * FROM WQ FETCH FIRST 1 ROW ONLY", 'line 1, column 24: near "FIRST"'),
        ("SELECT 1;\n\n SELECT json('{')", "line 3, column 2: malformed JSON"),
        ("SELECT :day", "line 1, column 1: the statement has a parameter"),
    ],
)
def test_an_error_says_where_and_leaves_no_file(db, sql, message):
    db.write("q.sql", sql)
    assert f"q.sql: {message}" in db.run("query", "-f", "q.sql", "-o", "x.csv", code=1).stderr
    assert not list(db.folder.glob("x.csv*"))


@pytest.mark.parametrize("arguments", [[], ["SELECT 1", "-f", "q.sql"], ["/* nothing */;"]])
def test_sql_is_needed_once(db, arguments):
    assert "SQL" in db.run("query", *arguments, code=2).stderr


CHANGES = [
    "DELETE FROM WTID",
    "DELETE FROM WQ",
    "WITH x AS (SELECT 1) UPDATE WTID SET QMGR = 'X' RETURNING 1",
    "INSERT INTO dumps DEFAULT VALUES",
    "DROP VIEW valid_gets",
    "CREATE TABLE x (a)",
    "CREATE TEMP TABLE x (a)",
    "ATTACH 'new.db' AS new",
    "VACUUM",
    "VACUUM INTO 'new.db'",
    "ANALYZE",
    "REINDEX",
    "BEGIN EXCLUSIVE",
    "PRAGMA query_only = OFF",
    "PRAGMA user_version = 99",
    "PRAGMA journal_mode = WAL",
    "PRAGMA incremental_vacuum",
    "SELECT * FROM pragma_optimize",
]


@pytest.mark.parametrize("options", [[], ["--db2"]])
def test_nothing_can_be_changed_or_created(db, options):
    before = db.db.read_bytes(), sorted(os.listdir(db.folder))
    for sql in CHANGES:
        assert "read-only" in db.run("query", sql, *options, code=1).stderr, sql
    assert (db.db.read_bytes(), sorted(os.listdir(db.folder))) == before


def test_output_cannot_replace_the_database_or_the_query(db):
    before = db.db.read_bytes()
    db.write("q.sql", "SELECT 1")
    db.run("query", "SELECT 1", "-o", "./smf.db", code=2)
    db.run("query", "--db2", "EXPORT TO smf.db OF DEL SELECT 1", code=2)
    db.run("query", "-f", "q.sql", "-o", "q.sql", code=2)
    assert db.db.read_bytes() == before and (db.folder / "q.sql").read_text() == "SELECT 1"


def test_inquiries_and_table_functions_are_allowed(db):
    assert db.rows("query", "PRAGMA table_info(WQ)")[0]["name"] == "RECORD_ID"
    assert db.rows("query", "SELECT name FROM pragma_table_info('WQ')")[0] == {"name": "RECORD_ID"}
    assert db.rows("query", "SELECT sum(value) AS n FROM json_each('[1,2]')") == [{"n": 3}]
    assert db.rows("query", "EXPLAIN QUERY PLAN SELECT * FROM dumps")[0]["detail"] == "SCAN dumps"


@pytest.mark.parametrize(
    "view, queues",
    [
        ("QSGQSGA_WQ", ["A", "OLD"]),
        ("mqsmf.qsgqsga_wq", ["A", "OLD"]),
        ('"MQSMF" . "QSGGB_WQ"', ["B"]),
    ],
)
def test_a_group_view_has_that_groups_rows(db, view, queues):
    rows = db.rows("query", "--db2", f"SELECT BASE_NAME AS q FROM {view} ORDER BY 1")
    assert [row["q"] for row in rows] == queues


def test_text_that_looks_like_a_group_view_is_left_alone(db):
    rows = db.rows("query", "--db2", "SELECT 'MQSMF.QSGQSGA_WQ' AS t FROM QSGQSGA_QCCT")
    assert rows == [{"t": "MQSMF.QSGQSGA_WQ"}]


def test_an_unknown_group_is_an_error(db):
    for name in ("QSGNONE_WQ", "MQSMF.QSGNONE_WQ"):
        message = db.run("query", "--db2", f"SELECT * FROM {name}", code=1).stderr
        assert f"no such table: {name}" in message and "--qsg-map" in message


@pytest.mark.parametrize("name", ["SITE.WQ", "SITE.QSGQSGA_WQ"])
def test_another_prefix_is_named_as_the_trouble(db, name):
    assert "prefix MQSMF." in db.run("query", "--db2", f"SELECT * FROM {name}", code=1).stderr


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT * FROM QSGQSGA_WQ",
        "SELECT 1 FROM SYSIBM.SYSDUMMY1",
        "EXPORT TO x OF DEL SELECT 1",
        "SELECT 1 FROM WQ FETCH FIRST 2 ROWS ONLY",
        "SELECT HOUR(TIME) FROM WQ",
    ],
)
def test_db2_syntax_suggests_the_option(db, sql):
    assert "--db2" in db.run("query", sql, code=1).stderr


def test_char_and_the_dummy_table(db):
    sql = "SELECT CHAR(102) AS a, typeof(CHAR(1)) AS b, CHAR(NULL) AS c FROM SYSIBM.SYSDUMMY1"
    assert db.rows("query", "--db2", sql) == [{"a": 102, "b": "text", "c": None}]


def test_export_writes_each_file_with_no_header(db):
    sql = (
        'export to "my file.csv" of del modified by coldel; decpt, chardel"" messages m.txt\n'
        "select 1.5, 'x';\n"
        "EXPORT TO 'two words.csv' OF DEL MODIFIED BY COLDEL0x09 SELECT 1, 2;\n"
        "EXPORT TO c.del OF DEL SELECT 3, 4; SELECT 5 AS e"
    )
    assert db.run("query", "--db2", sql).stdout == "e\n5\n"
    names = ["my file.csv", "two words.csv", "c.del"]
    assert [(db.folder / name).read_text() for name in names] == ["1,5;x\n", "1\t2\n", "3,4\n"]


@pytest.mark.parametrize(
    "clause, separator",
    [
        ("week--1.csv OF DEL", ","),
        ("bob's.csv OF DEL", ","),
        ("a OF DEL MODIFIED BY CHARDEL' COLDELx09", "\t"),
        ('a OF DEL MODIFIED BY NOCHARDEL timestampformat="YYYY-MM-DD HH:MM" coldel|', "|"),
        ("a OF DEL MESSAGES select.msg", ","),
    ],
)
def test_the_words_of_an_export_clause_are_not_sql(db, clause, separator):
    sql = f"EXPORT TO {clause} SELECT BASE_NAME, GET_COUNT FROM MQSMF.QSGGB_WQ"
    written = db.run("query", "--db2", f"{sql}; {sql.replace('GB_', 'QSGA_')} LIMIT 1", "-o", "-")
    assert written.stdout == f"B{separator}7\nA{separator}102\n"


def test_joined_files_may_each_have_a_byte_order_mark(db):
    text = "\ufeffSELECT 1 AS a;\r\n\ufeffEXPORT TO b OF DEL SELECT 2;\r\n\ufeff-- none\r\n"
    assert db.run("query", "--db2", "-f", "-", stdin=text.encode()).stdout == "a\n1\n"
    assert (db.folder / "b").read_text() == "2\n"


def test_the_output_option_takes_the_place_of_exports_file(db):
    db.run("query", "--db2", "EXPORT TO a.csv OF DEL SELECT 1, 2", "-o", "b.csv")
    assert (db.folder / "b.csv").read_text() == "1,2\n" and not (db.folder / "a.csv").exists()


@pytest.mark.parametrize(
    "sql, message",
    [
        ("EXPORT TO a OF IXF SELECT 1", "column 16: expected DEL"),
        ("EXPORT TO a OF DEL;", "needs a query"),
        ("EXPORT TO", "expected OF"),
        ("EXPORT TO a OF DEL SELCT 1 UNION SELECT 2", 'column 20: near "SELCT"'),
    ],
)
def test_a_wrong_export_is_explained(db, sql, message):
    assert message in db.run("query", "--db2", sql, code=1).stderr


def test_the_articles_query_agrees_with_the_report(sample, reference):
    query = reference / "article" / "cf-gets-breakdown.db2.sql"
    text = sample.run("query", "--db2", "-f", query, "-o", "-").stdout
    heading, *rows = csv.reader(io.StringIO(text))
    _, *ours = csv.reader(io.StringIO(sample.run("report", "cf-gets-by-task").stdout))
    assert heading[0] == " Date " and len(rows) > 100

    # The query repeats two MOVE counts where it means their elapsed times.
    def comparable(table):
        return sorted(row[:39] + row[40:41] for row in table)

    assert comparable(rows) == comparable(ours)


@pytest.mark.parametrize("prefix", ["QSGQSGA_", "MQSMF.QSGQSGA_", "MQSMF.", ""])
def test_the_five_column_join_looks_tasks_up_by_time_too(db, prefix):
    """By correlator alone, the work would grow with the square of a task's intervals."""
    sql = f"""SELECT sum(GET_COUNT) AS n FROM {prefix}WTID WTID, {prefix}WTAS AS WTAS, {prefix}WQ WQ
              WHERE WTID.WTAS_CORRELATOR = WTAS.CORREL AND WQ.CORRELATION = WTAS_CORRELATOR
              AND WTID.DATE = WTAS.DATE AND WQ.DATE = WTAS.DATE AND WQ.TIME = WTAS.TIME
              AND WTAS.TIME = WTID.TIME AND WTAS.QMGR = WTID.QMGR AND WQ.QMGR = WTAS.QMGR"""
    options = ["--db2"] if "QSGA" in prefix else []
    assert db.rows("query", *options, sql) == [{"n": 107 if "QSGA" in prefix else 115}]
    plan = [row["detail"] for row in db.rows("query", *options, f"EXPLAIN QUERY PLAN {sql}")]
    lookups = [step for step in plan if "CORREL" in step and "SEARCH" in step]
    assert len(lookups) == 2 and all("TIME=?" in step for step in lookups)


@pytest.mark.parametrize(
    "sql, hint", [('SELECT "GET_CONT" FROM WQ', "single quotes"), ("weekly.sql", "-f runs")]
)
def test_a_slip_gets_a_hint_rather_than_a_result(sample, sql, hint):
    result = sample.run("query", sql, code=1)
    assert hint in result.stderr and result.stdout == ""


@pytest.mark.parametrize("options", [[], ["--db2"]])
@pytest.mark.parametrize(
    "sql, hint",
    [
        ("SELECT sum(COMMITCOUNT) FROM MQSMF.WTAS", "did you mean COMMIT_COUNT?"),
        ("SELECT q.basename FROM WTID, WQ q", "did you mean BASE_NAME?"),
        ("SELECT totl FROM (SELECT 1 AS total)", "did you mean total?"),
        ("SELECT queu FROM valid_gets", "did you mean queue?"),
        ("SELECT TOTAL_VALID_GETS FROM WTAS", "TOTAL_VALID_GETS is a column of WQ"),
        ("SELECT 1 FROM validgets", "did you mean valid_gets?"),
        ("SELECT XYZZYXYZZY FROM WQ", "XYZZYXYZZY\nsmfq: 'smfq describe'"),
    ],
)
def test_an_unknown_name_suggests_the_nearest(sample, options, sql, hint):
    assert hint in sample.run("query", *options, sql, code=1).stderr
