"""Forecasts of series whose future is known."""

import random
from datetime import date, timedelta

import pytest
from conftest import Smfq
from figures import assert_has, assert_row, cut
from records import interval

MONDAY = date(2025, 1, 6)
DAYS = 70
MB = 256  # Pages.
SIZE = 1000
WEEK = [50, 0, 0, 0, 20, -60, -60]

# Megabytes in use on each day, and the standard deviation of the noise on top.
SERIES = {
    "line": (lambda day: 200 + 4 * day, 0),
    "weekly": (lambda day: 200 + 4 * day + WEEK[day % 7], 0),
    "noisy": (lambda day: 200 + 4 * day + WEEK[day % 7], 12),
    "quiet weekends": (lambda day: (200 + 4 * day) * (0.25 if day % 7 > 4 else 1), 0),
    "growth and a step": (lambda day: 100 + 3 * day + 300 * (day >= 50), 4),
    "growth and a spike": (lambda day: 200 + 3 * day + 400 * (day == 30), 4),
    "growth of late": (lambda day: 200 + 6 * max(0, day - 35), 4),
    "constant": (lambda day: 500, 0),
    "cycle alone": (lambda day: 500 + WEEK[day % 7], 0),
    "clean step": (lambda day: 200 + 400 * (day >= 35), 0),
    "noisy step": (lambda day: 200 + 400 * (day >= 55), 8),
    "two steps": (lambda day: 200 + 200 * (day >= 20) + 200 * (day >= 40), 4),
    "levelled off": (lambda day: 200 + 8 * min(day, 40), 0),
    "step this week": (lambda day: 200 + 3 * day + 300 * (day >= DAYS - 3), 4),
    "falling": (lambda day: 900 - 4 * day, 4),
    "scattered": (lambda day: 500 + 2 * day, 55),
    "crawling": (lambda day: 100 + day / 8, 0),
    "filled": (lambda day: 310 + 10 * day, 0),
    **{f"noise {n}": (lambda day: 500, 30) for n in range(20)},
}


def on(day):
    return str(MONDAY + timedelta(days=day))


def at_noon(day, **sections):
    return interval(f"{on(day)} 12:00", **sections)


def page_set(number, used_mb, size_mb=SIZE):
    unused = round((size_mb - used_mb) * MB)
    return {"PAGESET": number, "TOTAL_PAGES": size_mb * MB, "UNUSED_PAGES": unused}


def true_date(name):
    return on(next(day for day in range(DAYS, 9999) if SERIES[name][0](day) >= SIZE))


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    program = Smfq(tmp_path_factory.mktemp("forecast"))
    noise = random.Random(7)
    program.load(
        *(
            at_noon(
                day,
                QIS1=[
                    page_set(number, level(day) + noise.gauss(0, spread))
                    for number, (level, spread) in enumerate(SERIES.values())
                ],
            )
            for day in range(DAYS)
        )
    )
    return program


@pytest.fixture(scope="module")
def rows(site):
    return {list(SERIES)[row["object"]]: row for row in site.report("forecast")}


def test_a_straight_line_gives_its_exact_date(rows):
    assert_row(
        rows["line"],
        resource="page set",
        object=0,
        level_pct=47.6,
        outlook="growing",
        reaches_limit_on=on(200),
        earliest=on(200),
        latest=on(200),
        level=200 + 4 * 69,
        capacity=SIZE,
        unit="MB",
        slope=4,
        fit=1,
        stepped_on=None,
        history_days=DAYS,
        as_of=on(69),
        days_left=131,
    )


@pytest.mark.parametrize("name", ["weekly", "quiet weekends"])
def test_the_busiest_day_of_the_week_gets_there_first(rows, name):
    assert_has(rows[name], reaches_limit_on=true_date(name), slope=4, fit=1)


@pytest.mark.parametrize("name", ["noisy", *(n for n in SERIES if n.startswith("growth"))])
def test_the_range_is_narrow_and_holds_the_true_date(rows, name):
    earliest, likely, latest = cut([rows[name]], "earliest", "reaches_limit_on", "latest")[0]
    assert earliest <= true_date(name) <= latest and earliest <= likely <= latest
    assert 0 < (date.fromisoformat(latest) - date.fromisoformat(earliest)).days < 45


def test_a_step_is_dated_and_kept_out_of_the_slope(rows):
    assert_has(rows["growth and a step"], stepped_on=on(50), slope=pytest.approx(3, abs=0.2))
    assert_has(rows["clean step"], stepped_on=on(35), slope=0)


def test_there_is_no_date_without_steady_growth(rows):
    flat = ["constant", "cycle alone", "clean step", "noisy step", "two steps", "levelled off"]
    reasons = {
        **dict.fromkeys(flat + [name for name in SERIES if name.startswith("noise")], "no trend"),
        "step this week": "recent step",
        "falling": "falling",
        "scattered": "poor fit",
        "crawling": "over 10 years",
        "filled": "full",
    }
    assert {name: rows[name]["outlook"] for name in reasons} == reasons
    assert {(rows[name]["reaches_limit_on"], rows[name]["earliest"]) for name in reasons} == {
        (None, None)
    }
    assert list(rows)[0] == "filled"


def test_noise_that_looks_like_growth_and_a_drop_gives_no_date(smfq):
    """These were drawn about a mean of 500 that does not move."""
    levels = """
        527 498 510 530 528 500 484 472 505 514 481 494 481 509
        465 472 539 434 506 542 525 546 520 467 493 515 512 532
        481 488 488 532 520 497 512 502 450 499 500 458 496 484
        467 533 530 539 476 500 500 526 533 535 546 452 469 452
        469 461 502 522 466 517 485 515 494 539 550 532 511 504
    """.split()
    smfq.load(*(at_noon(day, QIS1=page_set(1, int(used))) for day, used in enumerate(levels)))
    assert_has(smfq.report("forecast")[0], outlook="no trend", reaches_limit_on=None)


def test_four_weeks_are_enough_and_less_is_not(site):
    [enough] = site.report("forecast", "--pageset", 0, "--to", on(28))
    assert_has(enough, reaches_limit_on=on(200), as_of=on(27))
    [short] = site.report("forecast", "--pageset", 0, "--to", on(27))
    assert_has(short, outlook="short history", reaches_limit_on=None, slope=None, level=304)


def test_a_page_set_is_held_to_its_present_size_and_half_a_day_does_not_count(smfq):
    smfq.load(
        *(
            interval(f"{on(day)} {hour}:00", QIS1=page_set(1, used, 500 if day < 20 else 600))
            for day in range(36)
            for hour, used in [("03", 10), ("12", 200 + 4 * day)]
            if (day, hour) != (35, "12")
        )
    )
    assert_has(smfq.report("forecast")[0], capacity=600, reaches_limit_on=on(100), as_of=on(35))


def test_every_resource_is_held_to_its_own_limit_from_detail_and_from_summaries(smfq):
    def sections(day):
        structure = {"MAX_IN_USE_ENTRIES": 100 + day, "MAX_IN_USE_ELEMENTS": 700}
        once_full = {"MAX_IN_USE_ENTRIES": 160, "MAX_IN_USE_ELEMENTS": 900, "STRUCTURE_FULL": 1}
        return {
            "QEST": [
                {"STRUCTURE_NAME": "NEVER", **structure},
                {"STRUCTURE_NAME": "ONCE", **structure, **(once_full if day == 10 else {})},
            ],
            "QESD": {"STRUCTURE": "BIG", "BLOCKS_MSG_DATA": 500, "MAX_USED_BLOCKS": 300 + 2 * day},
            "QSRS": {
                "REGION_31_SIZE": 1500 << 20,
                "USER_31_ALLOC": (1000 + 5 * day) << 20,
                "SYSTEM_31_ALLOC": 50 << 20,
            },
            "QCCT": {
                "ACTIVE_CHL_HIGH_WATER": 120 + day,
                "ACTIVE_CHL_MAX": 200,
                "CURRENT_CHL_HIGH_WATER": 130 + day,
                "CURRENT_CHL_MAX": 400,
                "STORAGE_USAGE_64": 600 + 10 * day,
                "STORAGE_LIMIT_64": 2000,
            },
            "QJST": {"LOG_WRITES": 1, "WRITER_IDLE_TIME": 18_000_000 * (70 - day)},
        }

    smfq.load(*(at_noon(day, qsg="QSG1", **sections(day)) for day in range(42)))
    rows = smfq.report("forecast")
    assert cut(rows, "qmgr", "resource", "object", "reaches_limit_on")[:7] == [
        (None, "structure entries", "ONCE", on(60)),
        ("MQ01", "log task", None, on(70)),
        ("MQ01", "active channels", None, on(80)),
        ("MQ01", "storage", None, on(90)),
        ("MQ01", "SMDS", "BIG", on(100)),
        ("MQ01", "CHINIT storage", None, on(140)),
        ("MQ01", "current channels", None, on(270)),
    ]
    assert ("structure entries", "NEVER", "capacity unknown", 1) in cut(
        rows, "resource", "object", "outlook", "slope"
    )
    smfq.run("prune", "--keep-detail", 2, "--keep-hourly", 9)
    assert smfq.sql("SELECT count(*) < 5 FROM QCCT") == [(1,)]
    assert smfq.report("forecast") == rows


def walk(dice, drift, days):
    level = 300
    for _ in range(days):
        level += dice.gauss(drift, 3)
        yield level


def test_a_random_walk_seldom_gets_a_date_and_one_that_drifts_gets_a_true_range(smfq):
    dice = random.Random(11)
    drifts = {"MQ01": 0, "MQ02": 3}
    walks = {qmgr: [list(walk(dice, drifts[qmgr], 400)) for _ in range(100)] for qmgr in drifts}
    smfq.load(
        *(
            at_noon(day, qmgr=qmgr, QIS1=[page_set(n, w[day], 650) for n, w in enumerate(own)])
            for day in range(DAYS)
            for qmgr, own in walks.items()
        )
    )
    dated = [row for row in smfq.report("forecast") if row["reaches_limit_on"]]
    assert sum(row["qmgr"] == "MQ01" for row in dated) <= 5
    growing = [row for row in dated if row["qmgr"] == "MQ02"]
    true_days = [on(next(d for d, used in enumerate(w) if used >= 650)) for w in walks["MQ02"]]
    held = [row["earliest"] <= true_days[row["object"]] <= row["latest"] for row in growing]
    assert len(held) == 100 and sum(held) >= 90


def month_of(day):
    """From 0 for January 2025, if the day is its month's last."""
    after = MONDAY + timedelta(days=day + 1)
    return after.month - 2 if after.day == 1 else None


def test_month_end_peaks_that_grow_fill_at_a_month_end(smfq):
    def sections(day):
        month = month_of(day)
        growing, steady = (200, 200) if month is None else (500 + 110 * month, 700)
        riding = 100 + 2 * day + (0 if month is None else 500)
        return [page_set(1, growing), page_set(2, steady), page_set(3, riding)]

    smfq.load(*(at_noon(day, QIS1=sections(day)) for day in range(130)))
    rows = {row["object"]: row for row in smfq.report("forecast")}
    # April's was 830, so May's is 940 and June's 1,050.
    assert_has(rows[1], level=830, outlook="growing", reaches_limit_on="2025-06-30")
    assert_has(rows[2], level=700, outlook="no trend")
    assert_has(rows[3], reaches_limit_on="2025-07-31")  # Day 206: 100 + 412 + 500.
    [early] = smfq.report("forecast", "--pageset", 3, "--to", on(45))
    assert_has(early, reaches_limit_on="2025-07-31")


@pytest.mark.parametrize("options", [[], ["--qmgr", "OLD1"], ["--to", on(60)]])
def test_what_has_stopped_reporting_has_no_date(smfq, options):
    smfq.load(
        *(at_noon(day, qmgr="OLD1", QIS1=page_set(1, 500 + 5 * day)) for day in range(35)),
        *(at_noon(day, qmgr="NEW1", QIS1=page_set(1, 100)) for day in range(90)),
    )
    last = smfq.report("forecast", *options)[-1]
    assert_has(last, qmgr="OLD1", outlook="stopped reporting", reaches_limit_on=None)
    then = smfq.report("forecast", "--to", on(35))[0]
    assert_has(then, qmgr="OLD1", reaches_limit_on=on(100))


@pytest.mark.parametrize("quiet_days", [0, 50])
def test_a_fast_leak_gets_a_date_within_days(smfq, quiet_days):
    noise = random.Random(3)
    levels = [400] * quiet_days + [430 + 50 * day for day in range(8)]
    smfq.load(
        *(at_noon(d, QIS1=page_set(1, used + noise.gauss(0, 3))) for d, used in enumerate(levels))
    )
    assert_has(smfq.report("forecast")[0], days_left=5, reaches_limit_on=on(quiet_days + 12))


def test_a_level_that_is_emptied_every_month_is_no_leak(smfq):
    smfq.load(*(at_noon(day, QIS1=page_set(1, 50 + 25 * (day % 30))) for day in range(88)))
    assert_has(smfq.report("forecast")[0], reaches_limit_on=None)


def test_typed_limits_stand_in_for_those_that_smf_lacks(smfq):
    def sections(day):
        return {
            "QEST": {"STRUCTURE_NAME": "APP1", "MAX_IN_USE_ENTRIES": 1000 + 10 * day},
            "QQST": {"QUEUE": "HELD.Q", "QUEUE_DEPTH_HIGH_WATER": 100 + 5 * day},
            "QIS1": page_set(4, 200 + 4 * day),
        }

    smfq.load(*(at_noon(day, qsg="QSG1", **sections(day)) for day in range(35)))
    rows = ["structure entries,APP1,1500", "queue depth,HELD.*,400", "page set,4,2000"]
    smfq.run("load", "--limits", smfq.write("l.csv", "\n".join(["resource,object,limit", *rows])))
    assert cut(smfq.report("forecast"), "resource", "reaches_limit_on")[:3] == [
        ("structure entries", on(50)),
        ("queue depth", on(60)),
        ("page set", on(450)),
    ]
