"""What a release promises: scripts keep working, and databases keep opening.

Run as a program, it writes the surface and a database of the current format.
"""

import gzip
import re
import sqlite3
import tempfile
import textwrap
from contextlib import closing
from pathlib import Path

import pytest
from conftest import Smfq
from records import ROOT, cics, interval, overflow, task

SURFACE = Path(__file__).with_name("surface.txt")
FORMATS = ROOT / "testdata" / "formats"
STORAGE = re.compile(r"coverage|views_stamp|packed_.*")
CORRELATOR = "0" * 30 + "A1"


def reply(gets, valid, readlists):
    return {
        "BASE_NAME": "REPLY",
        "CF_STRUCTURE": "APP1",
        "GET_COUNT": gets,
        "TOTAL_VALID_GETS": valid,
        "CFCOUNT_GET_READLIST": readlists,
    }


# What every kept database holds. Never change it.
HELD = [
    task("2025-03-04 10:00", [reply(300, 30, 900)], cics("PAY1"), {}, CORRELATOR, qsg="QSGA"),
    overflow("2025-03-04 10:00", CORRELATOR, [reply(100, 20, 300)], cics("PAY1"), qsg="QSGA"),
    interval("2025-03-04 10:00", QPST={"BUFFER_COUNT": 1000, "LOWEST_STEALABLE": 250}),
]


def surface_of(smfq):
    """The names that a script can use, under the command, table or view that has them."""
    smfq.load(*HELD)
    surface = {}
    for command in re.findall(r"^  (\w+)  ", smfq.run("--help").stdout, re.M):
        options = re.findall(
            r"^  (?:(-\w),| {3}) (--[\w-]+)", smfq.run("help", command).stdout, re.M
        )
        surface[f"smfq {command}"] = [name for names in options for name in names if name]
    surface["smfq report NAME"] = sorted(row["name"] for row in smfq.report())
    rules = [row["name"] for row in smfq.rows("describe") if row["kind"] == "rule"]
    surface["rules"] = sorted(rules)
    surface["columns of check"] = list(smfq.rows("check", "--qmgr", "NONE", code=1)[0])
    surface["members of load --format json"] = re.findall(
        r'"(\w+)":', smfq.run("load", "built.smf", "--format", "json").stdout
    )
    relations = smfq.columns("table", "view")
    return surface | {name: relations[name] for name in relations if not STORAGE.fullmatch(name)}


def pairs(surface):
    return {(owner, name) for owner, names in surface.items() for name in names}


def released_surface():
    paragraphs = re.findall(r"^([^#\s].*):\n((?: .*\n)+)", SURFACE.read_text(), re.M)
    return {owner: names.split() for owner, names in paragraphs}


def test_every_released_name_is_still_there_and_every_new_one_is_listed(smfq):
    released, current = released_surface(), surface_of(smfq)
    assert pairs(released) - pairs(current) == set(), "a script that used these would break"
    assert pairs(current) - pairs(released) == set(), f"add these to {SURFACE.name}"


def test_there_is_a_database_of_every_format(smfq):
    smfq.load(*HELD)
    [(current,)] = smfq.sql("PRAGMA user_version")
    kept = {path.name for path in FORMATS.glob("*.db.gz")}
    assert kept == {f"{number}.db.gz" for number in range(1, current + 1)}


@pytest.mark.parametrize("kept", sorted(FORMATS.glob("*.db.gz")), ids=lambda path: path.name)
def test_a_database_of_each_format_opens_whole_and_takes_more(smfq, kept):
    def rows(columns):
        with closing(sqlite3.connect(smfq.db)) as db:
            return {
                table: db.execute(f"""SELECT "{'", "'.join(names)}" FROM {table}""").fetchall()
                for table, names in columns.items()
                if not STORAGE.fullmatch(table)
            }

    smfq.write("smf.db", gzip.decompress(kept.read_bytes()))
    old_columns = smfq.columns("table") | {
        name: names for name, names in smfq.columns("view").items() if name.isupper()
    }
    before = rows(old_columns)
    [gets] = smfq.report("cf-gets")
    assert (gets["gets"], gets["valid_pct"], gets["readlists_per_get"]) == (400, 12.5, 3)
    assert smfq.report("buffer-pools")[0]["peak_used_pct"] == 75
    assert smfq.sql("SELECT APPLICATION, count(*) FROM WTID JOIN WQ USING (TASK_ID)") == [
        ("PAY1", 2)
    ]
    assert rows(old_columns) == before

    new = smfq.beside("new")
    new.load(*HELD)
    assert pairs(smfq.columns("table", "view")) == pairs(new.columns("table", "view"))
    more = task("2025-03-05 10:00", [reply(600, 50, 800)], qsg="QSGA")
    assert "1 stored, 3 skipped as already loaded" in smfq.load(*HELD, more).stderr
    assert [row["valid_pct"] for row in smfq.report("cf-gets")] == [10]


def write_promises(smfq):
    released = released_surface() if SURFACE.exists() else {}
    current = surface_of(smfq)
    text = "# What scripts may rely on. Names are added to this file, and never removed.\n"
    for owner in released | current:
        names = " ".join(dict.fromkeys(released.get(owner, []) + current.get(owner, [])))
        lines = textwrap.wrap(names, 150, break_on_hyphens=False)
        text += f"{owner}:\n" + "".join(f"  {line}\n" for line in lines)
    SURFACE.write_text(text)

    small = smfq.beside("small")
    small.run("load", small.write("held.smf", (smfq.folder / "built.smf").read_bytes()).name)
    kept = FORMATS / f"{small.sql('PRAGMA user_version')[0][0]}.db.gz"
    if not kept.exists():
        kept.write_bytes(gzip.compress(small.db.read_bytes(), mtime=0))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        write_promises(Smfq(Path(folder)))
