"""Fixtures for the end-to-end tests, which run the real binary in a scratch folder."""

import csv
import functools
import io
import os
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
import records
import targets
from targets import pytest_collection_modifyitems  # noqa: F401
from time_limit import pytest_runtest_call, pytest_runtest_setup  # noqa: F401
from time_limit import pytest_runtest_teardown  # noqa: F401

# PowerShell would otherwise call its makers at each start.
os.environ.update(POWERSHELL_TELEMETRY_OPTOUT="1", POWERSHELL_UPDATECHECK="Off")


def typed(cell):
    for kind in (int, float):
        try:
            return kind(cell)
        except ValueError:
            pass
    return cell or None


class Smfq:
    """The program, with `folder` as its working folder and so folder/smf.db as its database."""

    binary = targets.PROGRAM

    def __init__(self, folder):
        self.folder = folder
        self.db = folder / "smf.db"
        self.env = {k: v for k, v in os.environ.items() if not k.startswith("SMFQ_")}

    def start(self, *arguments, **options):
        command = [self.binary, *map(str, arguments)]
        return targets.Process(command, cwd=self.folder, env=self.env, **options)

    def run(self, *arguments, code=0, stdin=b"", **options):
        """Runs a command, asserts its exit code and gives its output as text."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        with self.start(*arguments, stdin=subprocess.PIPE, **options) as process:
            out, err = (bytes(text or b"").decode() for text in process.communicate(stdin))
        assert process.returncode == code, err
        return subprocess.CompletedProcess(arguments, code, out, err)

    def rows(self, *arguments, code=0):
        """A command's CSV as dicts, with numbers as numbers and empty cells as None."""
        reader = csv.DictReader(io.StringIO(self.run(*arguments, code=code).stdout))
        return [{name: typed(cell) for name, cell in row.items()} for row in reader]

    def report(self, *arguments):
        return self.rows("report", *arguments)

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def load(self, *descriptions):
        """Builds a dump from descriptions (see records.py) and loads it."""
        if not self.db.exists() and "SMFQ_DB" not in self.env:
            self.db.write_bytes(empty_database())
        return self.run("load", self.write("built.smf", records.dump(*descriptions)))

    def unloaded(self, dump):
        """The bytes of a dump's MQ records, which is far quicker to learn than their rows."""
        self.run("unload", dump, "-o", "unloaded.smf")
        return (self.folder / "unloaded.smf").read_bytes()

    def sql(self, statement, *values):
        """Asks the database through Python's own SQLite, as any other client would."""
        with closing(sqlite3.connect(self.db)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    def tables(self, names):
        """The rows of each, through one connection, as reading the schema takes the time."""
        with closing(sqlite3.connect(self.db)) as connection:
            return {name: connection.execute(f"SELECT * FROM {name}").fetchall() for name in names}

    def contents(self):
        """Every stored row that comes from records, as opposed to the history of loads."""
        history = ("dumps", "notices", "problems", "records")
        names = [name for name, in self.sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
        # Coverage numbers its sets of tables in the order in which it meets them.
        found = self.tables(n for n in names if n not in history and "packed_coverage" not in n)
        return found | {"coverage": self.sql("SELECT * FROM coverage ORDER BY ROW_ID, TABLE_NAME")}

    def columns(self, *kinds):
        """The columns of every "table" or "view", by its name."""
        found = {}
        for name, kind, column in self.sql(
            "SELECT m.name, m.type, c.name FROM sqlite_master AS m, pragma_table_info(m.name) AS c"
            " ORDER BY m.name, c.cid"
        ):
            if kind in kinds:
                found.setdefault(name, []).append(column)
        return found

    def beside(self, name):
        """The program in a subfolder, and so with a database of its own."""
        (self.folder / name).mkdir()
        return Smfq(self.folder / name)


@functools.cache
def empty_database():
    """Creating the tables and views takes most of a small load, so tests copy these."""
    with tempfile.TemporaryDirectory() as folder:
        program = Smfq(Path(folder))
        program.run("load", "--qsg-map", program.write("groups.csv", "qmgr,qsg\n"))
        return program.db.read_bytes()


@pytest.fixture
def smfq(tmp_path):
    return Smfq(tmp_path)


@pytest.fixture
def tables_made(smfq):
    """For tests that run `load` themselves, and have no interest in a new database."""
    smfq.db.write_bytes(empty_database())


@pytest.fixture(scope="session")
def reference():
    """The folder of reference dumps and expected output, which is not part of the project."""
    if not os.environ.get("SMFQ_REFERENCE"):
        pytest.skip("set SMFQ_REFERENCE to run the tests on the reference dumps")
    return Path(os.environ["SMFQ_REFERENCE"]).resolve()


@pytest.fixture(scope="session")
def loaded(reference, tmp_path_factory):
    """loaded("mq8-channels") is the program with that dump in its database. Only read it."""
    cache = {}

    def get(name):
        if name not in cache:
            cache[name] = Smfq(tmp_path_factory.mktemp(name))
            cache[name].run("load", reference / "dumps" / f"{name}.smf")
        return cache[name]

    return get


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The program with sample.smf in its folder and in its database. Only read it."""
    program = Smfq(tmp_path_factory.mktemp("sample"))
    program.run("sample", "-o", "sample.smf")
    program.run("load", "sample.smf")
    return program


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    from browser import Chromium  # Which skips where Selenium is missing.

    started = Chromium(tmp_path_factory.mktemp("chromium"))
    yield started
    started.quit()


@pytest.fixture
def browser(chromium):
    """The module's one Chromium. A test fails if its pages write anything to the console."""
    yield chromium
    chromium.assert_quiet()


@pytest.fixture(scope="session")
def small_site(tmp_path_factory):
    """The program with page_site.py in its database, and its `page` of everything. Only read it."""
    from page_site import site_records

    program = Smfq(tmp_path_factory.mktemp("site"))
    program.load(*site_records())
    program.run("report", "--all", "-o", "site.html")
    program.page = program.folder / "site.html"
    return program
