"""How much longer each command takes when one thing grows tenfold."""

import shutil
from functools import partial
from pathlib import Path
from typing import Callable

from benchmark import shapes
from benchmark.running import Runner
from benchmark.shapes import Estate
from benchmark.tables import at_most, show

TARGET = 12
COMMANDS = {
    "load": "`load`",
    "convert": "`convert`",
    "check": "`check`",
    "page": "`report --all`, page",
    "report": "`report`, the one that grows most",
    "compare": "`compare`",
    "export": "`export`",
    "info": "`info`",
    "anonymise": "`anonymise`",
    "prune": "`prune`",
}


def dimensions(of: shapes.Shapes) -> dict[str, tuple[int, Callable[[int, Path], None]]]:
    """The smaller amount of each thing, and what makes a dump with any amount of it."""
    return {
        "Records": (10_000, lambda n, dump: of.makers["Dynamic"](n * shapes.QUEUE_TASK, dump)),
        "Queues": (8_000, lambda n, dump: of.estate(Estate(6, 2, n, 20), dump)),
        "Queue managers": (30, lambda n, dump: of.estate(Estate(12, n, 20 * n, 5 * n), dump)),
        "Applications on one queue": (2_000, of.clients),
        "Files": (100, of.in_files),
        "Days": (20, lambda n, dump: of.sample(dump, "--days", n, "--size", "1M")),
        "Findings": (7_500, lambda n, dump: of.troubled(n * 2 // 3, dump)),
    }


def measure(runner: Runner, dump: Path) -> dict[str, float]:
    steps = {name: step for name, step in runner.commands(dump).items() if name in COMMANDS}
    if dump.is_dir():
        del steps["convert"]  # It takes one file, as MQSMFCSV does.
    if runner.shape == "Days":
        steps["prune"] = lambda: runner.smfq("prune", "--keep-detail", 1)
    if runner.shape.startswith("Applications"):
        steps |= {
            f"report {name}": partial(runner.smfq, "report", name) for name in runner.reports()
        }
    return runner.medians(steps, runs=1)


def report(runner: Runner, makers: shapes.Shapes) -> None:
    columns = {}
    for name, (amount, maker) in dimensions(makers).items():
        runner.shape = name
        took = []
        for times in (1, 10):
            dump = shapes.write(maker, times * amount, Path("grown"))
            took.append(measure(runner, dump))
            shutil.rmtree(dump) if dump.is_dir() else dump.unlink()
        small, large = took
        ratios = {command: large[command] / small[command] for command in small}
        cells = {command: at_most(ratio, TARGET, ".1f") for command, ratio in ratios.items()}
        reports = [command for command in ratios if command.startswith("report ")]
        if reports:
            worst = max(reports, key=lambda command: ratios[command])
            cells["report"] = f"{cells[worst]} (`{worst.split()[1]}`)"
        columns[f"{name}, from {amount:,}"] = cells
    show(
        ["Times as long", *columns],
        ([title, *(c.get(name, "") for c in columns.values())] for name, title in COMMANDS.items()),
    )
