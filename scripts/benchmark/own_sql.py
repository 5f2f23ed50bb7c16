"""What the database costs to open, and what a user's own SQL costs beside an earlier release."""

import re
from pathlib import Path

from benchmark.running import Runner, removed
from benchmark.tables import at_most, show

TARGET = 1.5
OPENING_TARGET_MS = 10
OPENING_RUNS = 15
QUERIES = {
    "WQ by queue": """
        SELECT QMGR, BASE_NAME, sum(GET_COUNT), sum(TOTAL_VALID_GETS), sum(CFCOUNT_GET_READLIST)
        FROM WQ GROUP BY 1, 2;""",
    "WTAS and WTID by hour and application": """
        SELECT i.DATE, substr(i.TIME, 1, 2), APPLICATION, sum(COMMIT_COUNT), sum(COMMIT_CT_US)
        FROM WTAS LEFT JOIN WTID AS i USING (TASK_ID) GROUP BY 1, 2, 3;""",
    "WQ and WTID, joined by correlator": """
        SELECT CONNECTION_NAME, CHANNEL_NAME, BASE_NAME, sum(PUT_COUNT)
        FROM WTID AS i JOIN WQ AS q
          ON (q.CORRELATION, q.DATE, q.TIME) = (i.WTAS_CORRELATOR, i.DATE, i.TIME)
        GROUP BY 1, 2, 3;""",
}
FIRST_READ = "SELECT 1 FROM dumps WHERE 0;"


def timed(runner: Runner, database: str, sql: str) -> tuple[float, str]:
    """The least CPU time of a query in the sqlite3 shell, once that has opened the database."""
    script = Path("query.sql")
    script.write_text(f"{FIRST_READ}\n.timer on\n" + f"{sql}\n" * runner.runs)
    runner.run("sqlite3", database, f".read {script}", stdout="rows.txt")
    said = Path("rows.txt").read_text()
    times = re.findall(r"^Run Time: .* user (\S+) sys (\S+)$", said, re.M)
    return min(float(user) + float(system) for user, system in times), said.split("Run Time")[0]


def measure(runner: Runner, earlier: str, dump: Path) -> dict[str, float]:
    """Each query's time on smf.db, over its time on the earlier release's database."""
    runner.run(earlier, "load", dump, "--db", removed("earlier.db"))
    ratios = {}
    for title, sql in QUERIES.items():
        (now, rows), (before, same) = (
            timed(runner, name, sql) for name in ("smf.db", "earlier.db")
        )
        if rows != same:
            raise SystemExit(f"the releases give different rows for {title}")
        ratios[title] = now / before
    return ratios


def show_ratios(of: dict[str, dict[str, float]]) -> None:
    show(
        [f"Own SQL, over the earlier release; at most {TARGET}", *of],
        ([title, *(at_most(each[title], TARGET) for each in of.values())] for title in QUERIES),
    )


def show_opening(runner: Runner) -> None:
    """Of smf.db, less what each program takes to start."""
    took = runner.medians(
        {
            "smfq": lambda: runner.smfq("query", FIRST_READ),
            "smfq alone": lambda: runner.run(runner.program, "--version"),
            "shell": lambda: runner.run("sqlite3", "smf.db", FIRST_READ),
            "shell alone": lambda: runner.run("sqlite3", ":memory:", "SELECT 1"),
        },
        runs=OPENING_RUNS,
    )
    show(
        ["Opening a database", f"Milliseconds; under {OPENING_TARGET_MS}"],
        (
            [title, at_most(1000 * (took[name] - took[f"{name} alone"]), OPENING_TARGET_MS, ".1f")]
            for name, title in (("smfq", "smfq"), ("shell", "The `sqlite3` shell"))
        ),
    )
