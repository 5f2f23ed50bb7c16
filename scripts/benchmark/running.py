"""Running and timing commands, in the current folder."""

import csv
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable

Word = object  # Anything that str() makes into a word of a command.
Step = Callable[[], float]

WINDOWS = (
    "--baseline",
    "2025-03-03..2025-03-03 02:00",
    "--current",
    "2025-03-03 02:00..2026-01-01",
)


def emptied(folder: str) -> str:
    shutil.rmtree(folder, ignore_errors=True)
    os.mkdir(folder)
    return folder


def removed(file: str) -> str:
    Path(file).unlink(missing_ok=True)
    return file


class Runner:
    def __init__(self, smfq: str, runs: int, counts_cpu: bool) -> None:
        self.program = smfq
        self.runs = runs
        self.counts_cpu = counts_cpu
        self.shape = ""  # What is being measured.
        self.peaks: dict[str, tuple[float, str]] = {}  # Each command's most MB, and on which shape.

    def run(self, *words: Word, stdout: str = os.devnull, title: str = "") -> float:
        """Seconds that a command takes. Peak memory is kept under the title."""
        command = [str(word) for word in words]
        with open(stdout, "wb") as output, tempfile.TemporaryFile() as messages:
            started = time.perf_counter()
            process = subprocess.Popen(command, stdout=output, stderr=messages)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode not in (0, 4):  # 4: check found something.
                messages.seek(0)
                sys.exit(f"{' '.join(command)} failed:\n{messages.read().decode()}")
        if title:
            peak = (usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), self.shape)
            self.peaks[title] = max(self.peaks.get(title, peak), peak)
        return float(usage.ru_utime + usage.ru_stime) if self.counts_cpu else seconds

    def smfq(self, command: str, *words: Word, stdout: str = os.devnull, title: str = "") -> float:
        return self.run(self.program, command, *words, stdout=stdout, title=title or f"`{command}`")

    def value(self, sql: str, *words: Word) -> str:
        self.smfq("query", sql, *words, stdout="value.csv")
        return Path("value.csv").read_text().splitlines()[1]

    def reports(self) -> list[str]:
        self.smfq("report", "--format", "csv", stdout="reports.csv")
        with open("reports.csv") as file:
            return [row["name"] for row in csv.DictReader(file)]

    def commands(self, dump: Path) -> dict[str, Step]:
        """Every command that a dump goes through. The first makes the database for the others."""
        smfq = self.smfq
        return {
            "load": lambda: smfq("load", dump, "--db", removed("smf.db")),
            "convert": lambda: smfq("convert", "-i", dump, "-f", "sql", "-o", emptied("ours")),
            "check": lambda: smfq("check"),
            "page": lambda: smfq("report", "--all", "-o", "all.html", title="`report --all`, page"),
            "workbook": lambda: smfq(
                "report", "--all", "-o", "all.xlsx", title="`report --all`, workbook"
            ),
            "review": lambda: smfq("review", "-o", "review.html"),
            "why": lambda: smfq("why"),
            "compare": lambda: smfq("compare", "queue-summary", *WINDOWS),
            "export": lambda: smfq("export", "-o", emptied("export")),
            "info": lambda: smfq("info"),
            "show": lambda: smfq("show", "record", 1),
            "anonymise": lambda: smfq("anonymise", dump, "-o", removed("anonymous.smf")),
        }

    def medians(self, steps: dict[str, Step], runs: int = 0) -> dict[str, float]:
        """Runs the steps in turn, round after round, so that each meets the same conditions."""
        times: dict[str, list[float]] = {name: [] for name in steps}
        for _ in range(runs or self.runs):
            for name, step in steps.items():
                if not self.counts_cpu:
                    os.sync()  # So that none waits for an earlier one's writes.
                times[name].append(step())
                print(f"{self.shape}, {name}: {times[name][-1]:.3f} s", file=sys.stderr)
        return {name: statistics.median(seconds) for name, seconds in times.items()}
