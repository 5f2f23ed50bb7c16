"""Peaks, the usual week and growth, against arithmetic on built records."""

from datetime import datetime, timedelta

import pytest
from figures import assert_has, assert_row, cut
from records import batch, channel, interval, task
from workload import A, B, private, puts

MONDAY = datetime(2025, 3, 3)
HOUR = timedelta(hours=1)


def hour_from(start, secs=3600, **given):
    """Written just after the hour ends, as MQ does."""
    return interval(start + timedelta(seconds=secs + 0.02), secs=secs, **given)


def task_from(start, queues, job="JOB", commit_cpu=0, **header):
    clocks = {"WTAS_INTERVAL_START_DATE": start, "WTAS_INTERVAL_END_DATE": start + HOUR}
    return task(start + HOUR, queues, batch(job), {**clocks, "COMMIT_CT_US": commit_cpu}, **header)


def test_the_mean_the_95th_percentile_and_the_peak_are_of_hours(smfq):
    rates = [(7 * hour) % 40 + 1 for hour in range(40)]  # From 1 to 40, shuffled.
    smfq.load(
        *(hour_from(MONDAY + n * HOUR, QMST={"PUT": 3600 * rate}) for n, rate in enumerate(rates))
    )
    [row] = smfq.report("peaks")
    assert_row(
        row,
        measure="calls",
        unit="per second",
        mean=20.5,
        p95=38,
        peak=40,
        peak_at=str(MONDAY + rates.index(40) * HOUR),
        peak_to_mean=40 / 20.5,
        hours=40,
    )
    days = smfq.report("peaks", "--by", "day")
    assert cut(days, "peak", "hours") == [(max(rates[:24]), 24), (max(rates[24:]), 16)]


def test_an_hour_without_records_is_not_idle_and_a_short_one_weighs_less(smfq):
    smfq.load(
        hour_from(MONDAY, QMST={"GET": 36000}),
        hour_from(MONDAY + 9 * HOUR, 900, QMST={"GET": 54000}),
    )
    assert_has(smfq.report("peaks")[0], mean=90000 / 4500, peak=60, hours=2)


@pytest.fixture
def group(smfq):
    """Two members, of which one is busy at 10:00 and the other at 11:00."""

    def hour(start, load, **header):
        pools = [
            {"BUFFERPOOL": 1, "BUFFER_COUNT": 100, "LOWEST_STEALABLE": 100 - 10 * load},
            {"BUFFERPOOL": 2, "BUFFER_COUNT": 9000, "LOWEST_STEALABLE": 8999},
        ]
        return hour_from(
            start,
            QMST={"PUT": 3600 * load, "GET": 7200 * load},
            QJST={"IO_CI_1_1": 256 * 900 * load, "IO_CI_2_1": 256 * 900 * load},
            QPST=pools,
            QCCT={"ACTIVE_CHL_HIGH_WATER": 20 * load},
            QEST=[{"STRUCTURE_NAME": name, "IXLLSTE_CALLS": 9000 * load} for name in "XY"],
            **header,
        ) + task_from(
            start,
            [private(**puts(3600 * load), PUT_CT_US=27_000_000 * load)],
            commit_cpu=9_000_000 * load,
            **header,
        )

    ten, eleven = MONDAY + 10 * HOUR, MONDAY + 11 * HOUR
    smfq.load(hour(ten, 4, **A), hour(ten, 1, **B), hour(eleven, 2, **A), hour(eleven, 6, **B))
    return smfq


def test_each_measure_has_its_peak_and_a_group_peaks_when_its_sum_does(group):
    own = group.report("peaks", "--qmgr", "MQ0A")
    assert cut(own, "measure", "mean", "peak") == [
        ("calls", 9, 12),
        ("messages", 3, 4),
        ("CPU", 3, 4),
        ("log MB", 0.75, 1),
        ("pool use", 30, 40),
        ("channels", 60, 80),
        ("CF calls", 15, 20),
    ]
    assert {row["peak_at"] for row in own} == {"2025-03-03 10:00:00"}
    merged = group.report("peaks", "--per", "qsg")
    assert [row["peak"] for row in merged] == [24, 8, 8, 2, 60, 120, 40]
    assert {row["peak_at"] for row in merged} == {"2025-03-03 11:00:00"}


def test_a_filter_keeps_the_measures_that_it_applies_to(group):
    rows = group.report("peaks", "--qmgr", "MQ0A", "--application", "JOB")
    assert cut(rows, "measure", "peak") == [("messages", 4), ("CPU", 4)]


def test_a_filter_on_queues_leaves_out_the_cpu_of_commits(group):
    rows = group.report("peaks", "--qmgr", "MQ0A", "--queue", "*")
    assert cut(rows, "measure", "peak") == [("messages", 4), ("CPU", 3)]


def test_summaries_give_the_same_rows(group):
    def answers(*questions):
        return [group.report(*question.split()) for question in questions]

    by_day = "growth", "growth --queue * --per qsg"
    by_hour = "peaks", "peaks --queue * --hours 11:00-12:00", "profile --per all"
    group.load(hour_from(MONDAY + timedelta(days=9), QMST={"PUT": 1}, **A))
    before = answers(*by_day), answers(*by_hour)
    assert all(before[0] + before[1])
    group.run("prune", "--keep-detail", 2)
    assert group.sql("SELECT count(*) FROM WQ") == [(0,)]
    assert (answers(*by_day), answers(*by_hour)) == before
    group.run("prune", "--keep-hourly", 2)
    assert answers(*by_day) == before[0]
    assert "only daily summaries" in group.run("report", "peaks", "--from", MONDAY, code=2).stderr


def test_the_usual_week_runs_from_monday_and_averages_the_weeks_that_have_records(smfq):
    week = timedelta(days=7)
    smfq.load(
        hour_from(MONDAY - HOUR, QMST={"OPEN": 3600}),
        hour_from(MONDAY + 9 * HOUR, QMST={"PUT": 36000, "GET": 7200}),
        hour_from(MONDAY + 9 * HOUR + 2 * week, QMST={"PUT1": 108000, "GET": 7200}),
        hour_from(MONDAY + 24 * HOUR, QMST={}),
    )
    monday, *rest = smfq.report("profile")
    assert_row(
        monday,
        weekday="Mon",
        hour=9,
        calls_per_sec=22,
        peak_calls_per_sec=32,
        puts_per_sec=20,
        gets_per_sec=2,
        weeks=2,
    )
    assert cut(rest, "weekday", "hour", "calls_per_sec") == [("Tue", 0, 0), ("Sun", 23, 1)]


@pytest.fixture
def years(smfq):
    """An hour or two in some months. There is no January, and no accounting in December."""

    def hour(when, calls, **queues):
        start = datetime.fromisoformat(when)
        used = [
            private(name, **puts(3600 * rate), PUT_CT_US=36_000_000 * rate * rate)
            for name, rate in queues.items()
        ]
        return hour_from(start, QMST={"PUT": 3600 * calls}) + (
            task_from(start, used) if used else ""
        )

    smfq.load(
        hour("2024-03-05 10:00", 8, KEPT=2),
        hour("2024-12-10 10:00", 5),
        hour("2025-02-25 10:00", 10, KEPT=4, GONE=1),
        hour("2025-03-04 10:00", 10, KEPT=5, NEW=3),
        hour("2025-03-20 10:00", 14, KEPT=5),
    )
    return smfq


GROWTH = ["name", "rate_per_sec", "previous_per_sec", "growth_pct", "year_ago_per_sec"]


def test_a_month_is_set_against_the_last_and_against_a_year_before(years):
    rows = years.report("growth", "--from", "2025-03-01")
    assert_row(
        next(row for row in rows if row["name"] == "KEPT"),
        kind="queue",
        name="KEPT",
        measure="messages",
        rate_per_sec=5,
        previous_per_sec=4,
        growth_pct=25,
        year_ago_per_sec=2,
        year_growth_pct=150,
        gain_per_sec=1,
        cpu_pct=25,
        cpu_growth_pct=100 * (25 / 16 - 1),
        cpu_year_growth_pct=100 * (25 / 4 - 1),
        total=36000,
        previous_total=14400,
        year_ago_total=7200,
        previous_period="2025-02-01",
        days=2 / 24,
        previous_days=1 / 24,
    )
    assert cut(rows, *GROWTH) == [
        ("MQ01", 12, 10, 20, 8),
        ("MQ01", 6.5, 5, 30, 2),
        ("JOB", 6.5, 5, 30, 2),
        ("NEW", 1.5, 0, None, 0),
        ("KEPT", 5, 4, 25, 2),
        ("GONE", 0, 1, -100, 0),
    ]


def test_a_month_in_detail_is_set_against_hours_and_days(years):
    before = years.report("growth", "--from", "2025-03-01")
    years.run("prune", "--keep-detail", 10, "--keep-hourly", 40)
    assert [row["grain"] for row in years.rows("info", "history")] == ["daily", "hourly", "detail"]
    assert years.report("growth", "--from", "2025-03-01") == before


def test_a_period_with_no_records_is_not_taken_for_zero(years):
    february = years.report("growth", "--from", "2025-02-01", "--to", "2025-03-01")
    assert {row[2:] for row in cut(february, *GROWTH)} == {(None, None, None)}
    december = years.report("growth", "--from", "2024-12-01", "--to", "2025-01-01")
    assert cut(december, "name", "rate_per_sec", "cpu_pct") == [("MQ01", 5, None)]


def test_a_week_goes_back_52_weeks(years):
    options = ["--by", "week", "--from", "2025-03-03", "--to", "2025-03-10", "--queue", "KEPT"]
    assert cut(years.report("growth", *options), *GROWTH)[-1] == ("KEPT", 5, 4, 25, 2)


def test_a_total_has_no_earlier_period_and_takes_in_no_earlier_time(years):
    rows = years.report("growth", "--by", "total", "--from", "2025-03-01")
    assert cut(rows, *GROWTH)[0] == ("MQ01", 12, None, None, None)


def days_of(first, count, rate, **header):
    """Statistics in two records a day, with a rate of puts that depends on the moment."""
    starts = [datetime.fromisoformat(first) + 12 * half * HOUR for half in range(int(2 * count))]
    return "".join(
        hour_from(start, 43200, QMST={"PUT": 43200 * rate(start)}, **header) for start in starts
    )


def office(start):
    """Mondays are the busiest, and the nights, the weekends and 5 August are quiet."""
    is_off = start.weekday() > 4 or start.hour < 12 or str(start.date()) == "2024-08-05"
    return 2 if is_off else 50 if start.weekday() == 0 else 30


@pytest.mark.parametrize("days", [34, 35, 36.5, 39])
def test_an_unfinished_month_is_set_against_like_days(smfq, days):
    def with_month_end(start):
        return office(start) * (9 if str(start.date()) == "2024-07-31" else 1)

    smfq.load(days_of("2024-07-01", days, with_month_end))
    smfq.run("load", "--calendar", smfq.write("days.csv", "date,kind\n2024-08-05,holiday\n"))
    [row] = smfq.report("growth", "--from", "2024-08-01")
    assert_has(row, growth_pct=0, gain_per_sec=0, days=days - 31, previous_days=31)
    assert row["previous_total"] == 43200 * (62 * 2 + 5 * 48 + 18 * 28 + 8 * 32)


def test_growth_shows_through_a_different_mix_of_days(smfq):
    smfq.load(days_of("2024-10-01", 34, lambda start: office(start) * (start.month - 8)))
    assert_has(smfq.report("growth", "--from", "2024-11-01")[0], growth_pct=50)


def test_a_day_is_set_against_the_last_of_its_kind_and_an_hour_against_the_last(smfq):
    smfq.load(days_of("2024-10-05", 10, office))
    rows = smfq.report("growth", "--by", "day", "--from", "2024-10-11")
    assert cut(rows, "period", "previous_period", "growth_pct") == [
        ("2024-10-11", "2024-10-10", 0),
        ("2024-10-12", "2024-10-05", 0),
        ("2024-10-13", "2024-10-06", 0),
        ("2024-10-14", "2024-10-11", 62.5),
    ]
    rows = smfq.report("growth", "--by", "12h", "--from", "2024-10-14")
    assert cut(rows, "previous_per_sec", "rate_per_sec") == [(2, 2), (2, 50)]


def test_work_that_moves_to_another_member_is_neither_growth_nor_a_peak(smfq):
    smfq.load(
        days_of("2024-09-01", 41.5, lambda start: 7, **A),
        hour_from(datetime(2024, 10, 12, 12), 1200, QMST={"PUT": 7 * 1200}, **A),
        hour_from(datetime(2024, 10, 12, 12, 20), 42000, QMST={"PUT": 7 * 42000}, **B),
        days_of("2024-10-13", 19, lambda start: 7, **B),
    )
    [row] = smfq.report("growth", "--per", "qsg", "--from", "2024-10-01")
    assert_has(row, rate_per_sec=7, growth_pct=0, days=31)
    assert_has(smfq.report("peaks", "--per", "qsg")[0], mean=7, peak=7)
    assert {row["peak_calls_per_sec"] for row in smfq.report("profile", "--per", "qsg")} == {7}


def test_a_job_that_runs_three_times_as_long_has_grown(smfq):
    def day(start, job_hours):
        job = [private(**puts(36000), PUT_CT_US=1_000_000)]
        return "".join(
            hour_from(start + hour * HOUR, QMST={"PUT": 36000 * (hour < job_hours)})
            + (task_from(start + hour * HOUR, job) if hour < job_hours else "")
            for hour in range(24)
        )

    smfq.load(day(MONDAY, 1), day(MONDAY + timedelta(days=7), 3))
    rows = smfq.report("growth", "--by", "week", "--from", "2025-03-10")
    assert set(cut(rows, "growth_pct", "total", "previous_total")) == {(200, 108000, 36000)}
    assert [row["cpu_growth_pct"] for row in rows if row["measure"] == "messages"] == [200] * 3


def test_cpu_has_the_channel_initiators_tasks_and_their_mq_calls_only_once(smfq):
    def hour(start, scale):
        def tasks(*seconds):
            return [{"TASK_CPU_TIME_US": scale * each * 1_000_000} for each in seconds]

        clocks = {"WTAS_INTERVAL_START_DATE": start, "WTAS_INTERVAL_END_DATE": start + HOUR}
        return (
            hour_from(start, QCCT={}, QCTDSP=tasks(100, 80), QCTADP=tasks(108), QCTSSL=tasks(36))
            + task(
                start + HOUR, [private(PUT_CT_US=72_000_000)], channel("APP", "10.0.0.1"), clocks
            )
            + task_from(start, [private(PUT_CT_US=36_000_000)])
        )

    smfq.load(hour(MONDAY, 1), hour(MONDAY + timedelta(days=7), 2))
    [row] = [row for row in smfq.report("peaks") if row["measure"] == "CPU"]
    assert_has(row, mean=14.5, peak=(2 * 324 + 36) / 36)
    rows = smfq.report("growth", "--by", "week", "--from", "2025-03-10")
    assert_has(next(row for row in rows if row["kind"] == "qmgr"), cpu_pct=19, cpu_growth_pct=90)


@pytest.mark.parametrize("options", [[], ["--queue", "Q"]])
def test_a_member_that_runs_without_accounting_shows_in_the_row(smfq, options):
    def hour(start, has_trace, member):
        work = task_from(start, [private(**puts(36000))], **member)
        return hour_from(start, QMST={"PUT": 36000}, **member) + work * has_trace

    for week, b_hours in enumerate([4, 1, 4, 4]):
        starts = [MONDAY + timedelta(weeks=week, hours=n) for n in range(4)]
        smfq.load(*(hour(t, True, A) + hour(t, n < b_hours, B) for n, t in enumerate(starts)))

    def shares(name, *more):
        rows = smfq.report(name, "--by", "week", *more, *options)
        rows = [row for row in rows if row.get("measure", "messages") == "messages"]
        return [share for _, share in sorted(set(cut(rows, "period", "complete_pct")))]

    five_eighths = pytest.approx(62.5, abs=0.5)
    assert shares("growth", "--per", "qsg") == [100, five_eighths, five_eighths, 100]
    assert shares("peaks", "--per", "qsg") == [100, five_eighths, 100, 100]
    assert shares("service-cost") == [100, five_eighths, 100, 100]
    shown = smfq.run("report", "growth", "--by", "week", "--per", "qsg", "--format", "table")
    assert "complete_" in shown.stdout
    assert not smfq.run("report", "peaks", "--qmgr", "MQ0B").stderr


def test_a_few_seconds_make_no_peak(smfq):
    smfq.load(hour_from(MONDAY, 4, QMST={"PUT": 4000}))
    assert_has(smfq.report("peaks")[0], peak=None, p95=None, peak_at=None)
    assert_has(smfq.report("profile")[0], peak_calls_per_sec=None)
    smfq.load(hour_from(MONDAY + HOUR, QMST={"PUT": 7200}))
    assert_has(smfq.report("peaks")[0], mean=11200 / 3604, peak=2, p95=2, hours=2)


def test_a_holiday_is_no_part_of_the_usual_week(smfq):
    smfq.load(*(hour_from(MONDAY + timedelta(weeks=n), QMST={"PUT": 3600 * n}) for n in (1, 5)))
    smfq.run("load", "--calendar", smfq.write("days.csv", "date,kind\n2025-03-10,holiday\n"))
    assert_has(smfq.report("profile")[0], calls_per_sec=5, weeks=1)
