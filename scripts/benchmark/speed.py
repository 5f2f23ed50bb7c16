"""Each shape of site, against MQSMFCSV's CSV pass over the same dump."""

import csv
import os
import sys
from pathlib import Path

from benchmark import own_sql, shapes
from benchmark.running import Runner, emptied, removed
from benchmark.tables import at_least, at_most, show

# Times as fast as MQSMFCSV: on most shapes, and on those that are mostly statistics or long tasks.
TARGETS = {
    "load": ("`load`", 10, 6),
    "convert": ("`convert -f sql`", 12, 12),
    "check": ("`check`", 20, 10),
    "page": ("`report --all`, page", 5, 3),
    "export": ("`export`", 10, 6),
}
SIZE_TARGETS = (0.15, 0.22)
WIDE_SHAPES = ("Sparse", "Estate")
TARGET_HEADING = "Target; on Sparse and Estate"

ANSWER_SQL = """
SELECT QMGR, rtrim(BASE_NAME), sum(GET_COUNT), sum(TOTAL_VALID_GETS)
FROM WQ WHERE GET_COUNT > 0 GROUP BY 1, 2;
"""

Figures = dict[str, float]


def import_and_query(runner: Runner) -> float:
    """Only WQ is imported, since the answer needs no more; that favours MQSMFCSV."""
    ddl = Path("theirs/SMF-MQTABLES.ddl").read_text()
    columns = ddl.split("CREATE TABLE MQSMF.WQ (")[1].split(");")[0]
    script = [f"CREATE TABLE WQ ({columns}, SPARE)", ".import --csv theirs/SMF-WQ.csv WQ"]
    shell = ("sqlite3", "-csv", removed("theirs.db"))
    return runner.run(*shell, *script, ANSWER_SQL, stdout="theirs.csv")


def check_answers_agree() -> None:
    with open("ours.csv") as ours, open("theirs.csv") as theirs:
        names = ("qmgr", "queue", "gets", "valid_gets")
        answer = sorted(",".join(row[name] for name in names) for row in csv.DictReader(ours))
        if not answer or answer != sorted(",".join(row) for row in csv.reader(theirs)):
            sys.exit("the two tools give different valid-get counts")


def measure(runner: Runner, mqsmfcsv: str, dump: Path) -> Figures:
    commands = runner.commands(dump)
    repeated = {
        "mqsmfcsv": lambda: runner.run(mqsmfcsv, "-i", dump, "-f", "sql", "-o", emptied("theirs")),
        **{name: commands.pop(name) for name in TARGETS},
        "again": lambda: runner.smfq("load", dump),
        "valid-gets": lambda: runner.smfq("report", "valid-gets", stdout="ours.csv"),
    }
    figures = runner.medians(repeated)
    figures |= runner.medians({**commands, "import": lambda: import_and_query(runner)}, runs=1)
    check_answers_agree()
    figures["dump"] = dump.stat().st_size
    figures["database"] = os.path.getsize("smf.db")
    figures["csv"] = sum(file.stat().st_size for file in Path("export").rglob("*.csv"))
    figures["records"] = int(runner.value("SELECT count(*) FROM records"))
    return figures


def show_speed(of: dict[str, Figures]) -> None:
    def cell(shape: str, command: str) -> str:
        _, usual, wide = TARGETS[command]
        ratio = of[shape]["mqsmfcsv"] / of[shape][command]
        return at_least(ratio, wide if shape in WIDE_SHAPES else usual)

    rows = [
        [title, f"{usual}; {wide}", *(cell(shape, command) for shape in of)]
        for command, (title, usual, wide) in TARGETS.items()
    ]
    answers = ((f["mqsmfcsv"] + f["import"]) / (f["load"] + f["valid-gets"]) for f in of.values())
    rows.append(["Dump to `valid-gets` answer", "", *(f"{ratio:.1f}" for ratio in answers)])
    show(["Times as fast as `mqsmfcsv -f sql`", TARGET_HEADING, *of], rows)

    titles = {
        "mqsmfcsv": "`mqsmfcsv -f sql`",
        **{command: title for command, (title, _, _) in TARGETS.items()},
        "again": "`load` of the same dump again",
        "valid-gets": "`report valid-gets`",
        "workbook": "`report --all`, workbook",
        "review": "`review`",
        "why": "`why`",
        "info": "`info`",
        "anonymise": "`anonymise`",
    }
    show(
        ["Seconds", *of],
        ([title, *(f"{f[name]:.2f}" for f in of.values())] for name, title in titles.items()),
    )


def show_sizes(of: dict[str, Figures]) -> None:
    shares = (
        at_most(f["database"] / f["dump"], SIZE_TARGETS[shape in WIDE_SHAPES], ".1%")
        for shape, f in of.items()
    )
    each = of.values()
    rows = [
        ["Database, over the dump", "{:.0%}; {:.0%}".format(*SIZE_TARGETS), *shares],
        ["Export, over the dump", "", *(f"{f['csv'] / f['dump']:.0%}" for f in each)],
        ["Dump, MB", "", *(f"{f['dump'] / 1e6:,.0f}" for f in each)],
        ["Records", "", *(f"{f['records']:,.0f}" for f in each)],
    ]
    show(["Size", TARGET_HEADING, *of], rows)


def report(
    runner: Runner, makers: shapes.Shapes, mqsmfcsv: str, earlier: str, names: list[str], size: int
) -> None:
    figures, ratios = {}, {}
    for name in names:
        runner.shape = name
        dump = shapes.write(makers.makers[name], size, Path("dump.smf"))
        figures[name] = measure(runner, mqsmfcsv, dump)
        if earlier:
            ratios[name] = own_sql.measure(runner, earlier, dump)
    show_speed(figures)
    show_sizes(figures)
    if ratios:
        own_sql.show_ratios(ratios)
    own_sql.show_opening(runner)
