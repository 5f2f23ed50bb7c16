"""The database's identity, format and views."""

import sqlite3
from contextlib import closing

import pytest
from records import dump, task

ONE_GET = task("2025-03-04 10:00", [{"BASE_NAME": "Q", "GET_COUNT": 1}])
COMMANDS = [["load", "built.smf"], ["report", "valid-gets"], ["info"], ["prune", "--keep", 1]]


def assert_refused_untouched(smfq, cause):
    before = smfq.db.read_bytes()
    for words in COMMANDS:
        assert cause in smfq.run(*words, code=1).stderr
    assert smfq.db.read_bytes() == before


def test_a_newer_database_is_refused_untouched(smfq):
    smfq.load(ONE_GET)
    assert smfq.sql("PRAGMA application_id") == [(int.from_bytes(b"SMFQ", "big"),)]
    smfq.sql("PRAGMA user_version = 99")
    assert_refused_untouched(smfq, "a newer smfq")


@pytest.mark.parametrize("is_sqlite", [True, False])
def test_a_foreign_file_is_refused_untouched(smfq, is_sqlite):
    smfq.load(ONE_GET)
    smfq.write("smf.db", "" if is_sqlite else "the only copy of something\n" * 50)
    if is_sqlite:
        smfq.sql("CREATE TABLE WQ (mine)")
    assert_refused_untouched(smfq, "smf.db: not an smfq database")


def test_only_load_creates_the_database(smfq):
    for words in COMMANDS[1:] + [["query", "SELECT 1"], ["check"]]:
        assert "smf.db: no such database" in smfq.run(*words, code=1).stderr
    assert not smfq.db.exists()


def test_the_option_comes_before_the_environment(smfq):
    smfq.env["SMFQ_DB"] = "from-environment.db"
    smfq.load(ONE_GET)
    smfq.run("--db", "from-option.db", "load", "built.smf")
    assert sorted(path.name for path in smfq.folder.glob("*.db")) == [
        "from-environment.db",
        "from-option.db",
    ]


def test_views_are_brought_up_to_date_and_the_users_own_stay(smfq):
    smfq.load(ONE_GET)
    for statement in (
        "DROP VIEW valid_gets",
        """CREATE VIEW "valid_gets" AS\nWITH selected_queues AS (SELECT 1) SELECT 'old' AS queue""",
        "DROP VIEW tasks",
        "CREATE VIEW mine AS SELECT GET_COUNT FROM WQ",
    ):
        smfq.sql(statement)
    smfq.run("info")
    assert smfq.sql("SELECT queue, gets FROM valid_gets") == [("Q", 1)]
    assert smfq.sql("SELECT * FROM mine") == smfq.sql("SELECT count(*) FROM tasks") == [(1,)]


def test_reading_changes_nothing(smfq):
    smfq.load(ONE_GET)
    before = smfq.db.read_bytes()
    for words in COMMANDS[1:3]:
        smfq.run(*words)
    assert smfq.db.read_bytes() == before


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT gets FROM valid_gets",
        "SELECT n FROM mine",
        "SELECT n FROM of_mine",
        "SELECT count(*) FROM pragma_table_info('valid' || '_gets') WHERE name = 'gets'",
    ],
)
def test_a_reader_finds_the_views_that_it_opened_the_database_without(smfq, sql):
    smfq.load(ONE_GET)
    smfq.sql("CREATE VIEW mine AS SELECT GET_COUNT AS n FROM WQ UNION SELECT 1")
    smfq.sql("CREATE VIEW of_mine AS SELECT n FROM mine")
    smfq.run("info")  # Which notes the new views, so the next commands skip them.
    assert smfq.run("query", sql).stdout.split()[1:] == ["1"]
    if "pragma" not in sql:
        assert smfq.run("report", smfq.write("own.sql", sql)).stdout.split()[1:] == ["1"]


def test_verify_reads_the_views_that_other_commands_skip(smfq):
    smfq.load(ONE_GET)
    with closing(sqlite3.connect(smfq.db)) as db:
        db.executescript(
            "PRAGMA writable_schema = ON;"
            "UPDATE sqlite_master SET sql = sql || ' (' WHERE name = 'valid_gets'"
        )
    assert "malformed" in smfq.run("info", "--verify", code=1).stderr


def test_the_first_load_makes_the_views_that_any_other_command_would(smfq):
    views = "SELECT name, tbl_name, rootpage, sql FROM sqlite_master WHERE type = 'view' ORDER BY 1"
    assert "not made" not in smfq.run("load", smfq.write("one.smf", dump(ONE_GET))).stderr
    assert smfq.sql("SELECT queue, gets FROM valid_gets") == [("Q", 1)]
    made = [view for view in smfq.sql(views) if view[0] != "views_stamp"]
    with closing(sqlite3.connect(smfq.db)) as db:
        db.executescript("".join(f'DROP VIEW "{v[0]}";' for v in made if "\nWITH _ AS" in v[3]))
    smfq.run("info", "--verify")
    assert [view for view in smfq.sql(views) if view[0] != "views_stamp"] == made
