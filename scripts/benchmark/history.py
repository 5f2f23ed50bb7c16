"""A database that is loaded and pruned night by night, and the size of summaries."""

import os
import statistics
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from benchmark import shapes
from benchmark.running import Runner, removed
from benchmark.tables import at_most, show

FIRST_DAY = date(2025, 1, 1)
EARLY_NIGHT = 40
NIGHTS_IN_MEDIAN = 5
RETENTION = ("--keep-detail", 35, "--keep-hourly", 400)
YEAR_TARGET = 5
# They read single records, or have no periods.
NEED_DETAIL = ("slowest-tasks", "transactions", "cf-gets-by-task", "findings", "suspects")


def night_by_night(runner: Runner, makers: shapes.Shapes, nights: int, size: int) -> list[float]:
    removed("smf.db")
    took = []
    for night in range(nights):
        day = FIRST_DAY + timedelta(days=night)
        makers.sample(Path("day.smf"), "--days", 1, "--start", day, "--seed", night, "--size", size)
        took.append(runner.smfq("load", "day.smf") + runner.smfq("prune", *RETENTION))
    return took


def year_over_day(runner: Runner, last_day: date) -> dict[str, tuple[float, float]]:
    """For each report, the seconds for a year by month and for one day of detail."""
    year = ("--from", last_day - timedelta(days=364), "--by", "month")
    took = {}
    for name in runner.reports():
        if name in NEED_DETAIL:
            continue
        run = partial(runner.smfq, "report", name)
        took[name] = (run(*year), run("--from", last_day))
    return took


def summaries_over_dump(runner: Runner, makers: shapes.Shapes, size: int) -> float:
    """A small third day stays as detail, and a database of that day alone is taken off."""
    makers.sample(Path("dump.smf"), "--size", size)
    makers.sample(Path("day.smf"), "--days", 1, "--start", "2025-03-05", "--size", "1M")
    runner.medians(runner.commands(Path("dump.smf")), runs=1)  # For their peak memory.
    runner.smfq("load", "day.smf")
    runner.smfq("prune", "--keep-detail", 1)
    runner.smfq("load", "day.smf", "--db", removed("day.db"))
    return (os.path.getsize("smf.db") - os.path.getsize("day.db")) / os.path.getsize("dump.smf")


def report(runner: Runner, makers: shapes.Shapes, nights: int, day_size: int, busy: int) -> None:
    runner.shape = f"Busy, {busy / 1e6:,.0f} MB"
    share = summaries_over_dump(runner, makers, busy)
    runner.shape = f"{nights} days"
    took = night_by_night(runner, makers, nights, day_size)
    early, late = (statistics.median(took[n - NIGHTS_IN_MEDIAN : n]) for n in (EARLY_NIGHT, nights))
    reports = year_over_day(runner, FIRST_DAY + timedelta(days=nights - 1))
    runner.smfq("info")
    ratios = {name: year / day for name, (year, day) in reports.items()}
    worst = max(ratios, key=lambda name: ratios[name])
    met = sum(ratio <= YEAR_TARGET for ratio in ratios.values())
    middle = statistics.median(ratios.values())
    rows = [
        ["Hourly summaries of Busy, over its dump", "2%", at_most(share, 0.02, ".1%")],
        [
            f"Night {nights}'s load and prune, over night {EARLY_NIGHT}'s",
            "1.3",
            f"{at_most(late / early, 1.3)} ({late:.2f} s, {early:.2f} s)",
        ],
        [
            "A year by month, over one day of detail: the median report",
            f"{YEAR_TARGET}",
            f"{at_most(middle, YEAR_TARGET, '.1f')}; {met} of {len(ratios)} reports meet it",
        ],
        [
            f"The same for the worst, `{worst}`",
            f"{YEAR_TARGET}",
            f"{at_most(ratios[worst], YEAR_TARGET, '.1f')} ({reports[worst][0]:.2f} s,"
            f" {reports[worst][1]:.2f} s)",
        ],
        [f"Database after {nights} nights", "", f"{os.path.getsize('smf.db') / 1e6:,.0f} MB"],
    ]
    show(["History", "At most", "Result"], rows)
