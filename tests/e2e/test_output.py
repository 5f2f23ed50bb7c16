"""Tables, CSV and JSON, and how files are written."""

import csv
import io
import json
import os
import pty
import resource
import stat
import subprocess

import pytest
from records import task

ENDLESS = "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n) SELECT i FROM n"

REPORT = """-- Which is busiest?
-- show gets valid_pct cpu_us note
-- chart valid_pct
-- key period
-- key pool
-- key queue
-- count gets
-- column valid_pct
-- column cpu_us
-- column note
-- column detail
SELECT column1 AS period, 1234 AS pool, column2 AS queue, column3 AS gets, column4 AS valid_pct,
       1500 AS cpu_us, column5 AS note, 'minor' AS detail
FROM (VALUES ('2025-03-04', 'PAYMENTS.REQUEST', 1234567, 100.0, NULL),
             ('2025-03-05', 'PAYMENTS.REQUEST', 12, 12.5,
              'a note that is much too long for any narrow terminal to show on one line'))
"""


@pytest.fixture
def db(smfq):
    smfq.load(task("2025-03-04 10:00"))
    smfq.write("busy.sql", REPORT)
    smfq.env.pop("COLUMNS", None)
    return smfq


def table(db, *arguments, columns=None):
    if columns:
        db.env["COLUMNS"] = str(columns)
    return db.run(*arguments, "--format", "table")


@pytest.mark.parametrize(
    "sql, text",
    [
        ("-9223372036854775807 - 1", "-9223372036854775808"),
        ("100.0", "100"),
        ("-0.0", "0"),
        ("-0.05", "-0.05"),
        ("0.00001", "0.00001"),
        ("0.1 + 0.2", "0.3"),
        ("1.0 / 3", "0.333333333333333"),
        ("1e15", "1000000000000000"),
        ("4294967296.0 * 4294967296", "18446744073709551616"),
        ("1e300", "1e+300"),
    ],
)
def test_numbers_are_plain(db, sql, text):
    assert db.run("query", f"SELECT {sql} AS n").stdout == f"n\n{text}\n"
    assert db.run("query", f"SELECT {sql} AS n", "--format", "json").stdout == f'{{"n":{text}}}\n'


def test_csv_quotes_only_what_needs_it(db):
    sql = """SELECT 'A.B' a, 'x,y' b, 'say "hi"' c, 'one' || char(10) || 'two' d, NULL e, '' f"""
    assert db.run("query", sql).stdout == 'a,b,c,d,e,f\nA.B,"x,y","say ""hi""","one\ntwo",,""\n'


def test_a_row_of_one_null_is_not_a_blank_line(db):
    assert db.rows("query", "SELECT NULL AS a") == [{"a": None}]


@pytest.mark.parametrize(
    "options, text",
    [
        (["--delimiter", "tab"], "a\tb\n1.5\tx.y\n"),
        (["--delimiter", "|"], "a|b\n1.5|x.y\n"),
        (["--decimal-comma"], "a;b\n1,5;x.y\n"),
        (["--decimal-comma", "--delimiter", ","], 'a,b\n"1,5",x.y\n'),
        (["--bom"], "\ufeffa,b\n1.5,x.y\n"),
    ],
)
def test_csv_for_other_locales(db, options, text):
    assert db.run("query", "SELECT 1.5 AS a, 'x.y' AS b", *options).stdout == text


@pytest.mark.parametrize("options", [["--delimiter", "ab"], ["--format", "pdf"], ["-o", ""]])
def test_wrong_options_are_usage_errors(db, options):
    assert db.run("query", "SELECT 1", *options, code=2).stdout == ""


def test_formulas_are_guarded_unless_raw(db):
    sql = """SELECT '=1+2' AS "=a", '@A(1,"x")' AS b, ' +1' AS c, -1 AS d"""

    def cells(*options):
        return list(csv.reader(io.StringIO(db.run("query", sql, *options).stdout)))

    assert cells() == [["'=a", "b", "c", "d"], ["'=1+2", '\'@A(1,"x")', "' +1", "-1"]]
    assert cells("--raw") == [["=a", "b", "c", "d"], ["=1+2", '@A(1,"x")', " +1", "-1"]]


def test_json_is_valid_whatever_the_text(db):
    sql = r"""SELECT '"\é</b>' || char(1, 10, 128512) AS [k"], 1 AS a, NULL AS a, 1e999 AS big,
              CAST(x'41ff00eda080c3' AS TEXT) AS broken"""
    assert json.loads(db.run("query", sql, "--format", "json").stdout) == {
        'k"': '"\\é</b>\x01\n😀',
        "a": 1,
        "a:2": None,
        "big": None,
        "broken": "A\ufffd\x00" + "\ufffd" * 4,
    }


@pytest.mark.parametrize(
    "name, start",
    [("a.JSON", b'{"a"'), ("a.tsv", b"a\tb"), ("a.html", b"<!DOCTYPE"), ("a.out", b"a,b")],
)
def test_the_extension_chooses_the_format(db, name, start):
    db.run("query", "SELECT 1 AS a, 2 AS b", "-o", name)
    assert (db.folder / name).read_bytes().startswith(start)


@pytest.mark.parametrize("name", ["x.parquet", "x.tar.out"])
def test_an_unknown_extension_is_csv_with_a_warning(db, name):
    said = db.run("query", "SELECT 1 AS a", "-q", "-o", name).stderr
    assert f"{name} was written as CSV: the extension .{name.split('.')[-1]} is unknown" in said
    assert (db.folder / name).read_text() == "a\n1\n"


@pytest.mark.parametrize(
    "options", [["a.CSV"], ["a.tsv"], ["plain"], ["./.hidden"], ["x.parquet", "--format", "csv"]]
)
def test_a_name_that_promises_nothing_else_gets_no_warning(db, options):
    assert db.run("query", "SELECT 1 AS a", "-q", "-o", *options).stderr == ""


@pytest.mark.parametrize("name", ["old.csv", "old.json", "old.html", "old.xlsx"])
def test_a_failed_write_leaves_the_old_file(db, name):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))

    old = db.write(name, "old")
    result = db.run("query", f"{ENDLESS} LIMIT 9000", "-o", name, code=1, preexec_fn=small_disk)
    assert "cannot write" in result.stderr
    assert list(db.folder.glob("old*")) == [old] and old.read_text() == "old"


def test_replacing_a_file_keeps_its_link_and_permissions(db):
    real = db.write("real.csv", "old")
    real.chmod(0o600)
    (db.folder / "link.csv").symlink_to(real)
    db.run("query", "SELECT 1 AS a", "-o", "link.csv")
    assert real.read_text() == "a\n1\n" and stat.S_IMODE(real.stat().st_mode) == 0o600


def test_a_pipe_is_written_to_and_not_replaced(db):
    os.mkfifo(db.folder / "pipe")
    with db.start("query", "SELECT 1 AS a", "-o", "pipe"):
        assert (db.folder / "pipe").read_text() == "a\n1\n"
    assert (db.folder / "pipe").is_fifo()


@pytest.mark.parametrize("name", ["-", "/dev/stdout"])
def test_stdout_by_name_is_appended_to(db, name):
    log = db.write("log", "before\n")
    with log.open("a") as stream:
        db.run("query", "SELECT 1 AS a", "-o", name, stdout=stream)
    assert log.read_text() == "before\na\n1\n"


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("kind", ["table", "csv", "json", "html"])
def test_a_full_stdout_is_a_failure(db, kind):
    with open("/dev/full", "w") as full:
        result = db.run("query", "SELECT 1", "--format", kind, stdout=full, code=1)
    assert result.stderr == "smfq: cannot write to stdout: No space left on device\n"


@pytest.mark.parametrize("kind", ["table", "csv", "json"])
def test_a_closed_pipe_stops_the_query_quietly(db, kind):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with db.start("query", ENDLESS, "--format", kind, **pipes) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_table_has_separators_units_bars_and_sparklines(db):
    result = table(db, "report", "busy.sql")
    lines = result.stdout.splitlines()
    assert lines[0].split() == "period pool queue gets valid_pct cpu_us note".split()
    assert lines[2] == "2025-03-04  1234  PAYMENTS.REQUEST  1,234,567     100.0% ████████  1.5 ms"
    assert lines[3].startswith("2025-03-05  1234  PAYMENTS.REQUEST         12      12.5% █  ")
    assert lines[-1] == "█▂  pool 1234 PAYMENTS.REQUEST"
    assert "--wide adds detail" in result.stderr


@pytest.mark.parametrize("columns", [45, 60, 80, 100, 120])
def test_a_table_fits_the_width_and_keeps_its_keys(db, columns):
    result = table(db, "report", "busy.sql", columns=columns)
    assert max(map(len, result.stdout.splitlines())) <= columns
    assert all(
        text in result.stdout for text in ["2025-03-05", "1234", "PAYMENTS.REQUEST", "12.5%"]
    )
    assert ("1,234,567" in result.stdout) != ("gets" in result.stderr)
    assert ("one line" in " ".join(result.stdout.split())) != ("note" in result.stderr)


def test_wide_shows_everything(db):
    result = table(db, "report", "busy.sql", "--wide", columns=40)
    assert "minor" in result.stdout and "1,234,567" in result.stdout and result.stderr == ""


def test_a_table_aligns_wide_characters_and_disarms_controls(db):
    sql = "SELECT column1 AS a, 1 AS b FROM (VALUES ('漢字'), (char(27) || '[H' || char(155)))"
    assert table(db, "query", sql).stdout.splitlines()[2:] == ["漢字  1", "?[H?  1"]


def test_a_long_table_loses_no_row(db):
    lines = table(db, "query", f"{ENDLESS} LIMIT 20001").stdout.split()
    numbers = [int(line.replace(",", "")) for line in lines if line[0].isdigit()]
    assert numbers == list(range(1, 20002))


@pytest.mark.parametrize("no_color, coloured", [("", True), ("1", False)])
def test_a_terminal_gets_a_table(db, no_color, coloured):
    db.env["NO_COLOR"] = no_color
    screen, terminal = pty.openpty()
    db.run("query", "SELECT 1234 AS a", stdout=terminal)
    shown = b""
    while b"234" not in shown:
        shown += os.read(screen, 1000)
    os.close(screen)
    os.close(terminal)
    assert b"1,234" in shown and (b"\x1b[" in shown) == coloured


def test_a_name_may_be_all_unit(db):
    sql = "SELECT 2 AS mb_per_sec, 3 AS calls_per_sec, 4 AS status"
    assert table(db, "query", sql).stdout.splitlines()[2].split() == ["2", "MB/s", "3/s", "4"]


def test_a_negative_number_as_text_is_no_formula(db):
    sql = "SELECT '-5.25' AS a, '-5+1' AS b, '-' AS c"
    assert db.run("query", sql).stdout == "a,b,c\n-5.25,'-5+1,'-\n"


def test_output_never_replaces_the_journal(db):
    assert "is the database" in db.run("query", "SELECT 1", "-o", "smf.db-journal", code=2).stderr
