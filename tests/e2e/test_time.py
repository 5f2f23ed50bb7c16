"""A record counts in the time that it covers, and a rate is over the time that was measured."""

import random
from datetime import timedelta

import pytest
import records
from timeline import DAY, at, by_period, gets, puts, work


def volume(smfq, *options, column="puts_per_sec"):
    return by_period(smfq.report("api-volume", *options), column)


@pytest.fixture
def peak(smfq):
    smfq.load(*(puts(at(hour), 60, 700 if hour == 14 else 3) for hour in range(24)))
    return smfq


def test_the_peak_is_in_its_own_hour_and_the_day_has_all_its_hours(peak):
    expected = {str(at(hour)): 700 if hour == 14 else 3 for hour in range(24)}
    assert volume(peak, "--from", "2024-06-10", "--to", "2024-06-11") == expected
    assert dict(peak.sql("SELECT period, puts_per_sec FROM api_volume")) == expected
    assert volume(peak, "--by", "day", column="puts") == {"2024-06-10": 3600 * (700 + 23 * 3)}
    assert list(volume(peak, "--by", "total")) == [str(DAY)]
    assert volume(peak, "--by", "interval") == expected


def test_written_goes_by_the_header(peak):
    assert volume(peak, "--written", "--top", 1) == {str(at(15)): 700}
    assert len(volume(peak, "--written", "--from", "2024-06-10", "--to", "2024-06-11")) == 23
    assert list(volume(peak, "--written", "--by", "total")) == [str(at(1))]


@pytest.mark.parametrize("moment, hour", [("14:13", 14), ("14:00", 14), ("13:59:58", 13)])
def test_at_selects_the_interval_that_covers_a_moment(peak, moment, hour):
    assert list(volume(peak, "--at", f"2024-06-10 {moment}")) == [str(at(hour))]


def test_a_long_interval_is_shared_out_and_still_adds_up(smfq):
    smfq.load(records.interval(at(10), secs=3600, QMST={"PUT": 1000}))
    rows = smfq.report("api-volume", "--by", "20m")
    assert by_period(rows, "puts") == {str(at(9)): 333, str(at(9, 20)): 334, str(at(9, 40)): 333}
    assert [row["puts_per_sec"] for row in rows] == [0.28] * 3


def test_a_limit_that_cuts_a_long_interval_takes_its_share(smfq):
    smfq.load(puts(at(9), 120, 5), puts(at(11), 120, 7))
    window = "--from", at(10, 30), "--to", at(11, 45)
    for options in (window, ("--hours", "10:30-11:45")):
        rows = smfq.report("api-volume", "--by", "15m", *options)
        assert rows[0]["period"] == str(at(10, 30))
        assert [(row["puts"], row["puts_per_sec"]) for row in rows] == [(4500, 5)] * 2 + [
            (6300, 7)
        ] * 3
    rows = smfq.report("api-volume", "--by", "hour", *window)
    assert [(row["puts"], row["puts_per_sec"]) for row in rows] == [(9000, 5), (18900, 7)]


def test_a_task_of_many_days_is_shared_into_a_window_far_from_its_middle(smfq):
    smfq.load(work(at(0), 20 * 86400, [gets(2000)]), puts(at(0, days=30), 30, 1))
    for _ in ("detail", "summaries"):
        rows = smfq.report("valid-gets", "--by", "day", "--to", at(0, days=2))
        assert [row["gets"] for row in rows] == [100, 100]
        smfq.run("prune", "--keep-detail", 1)


def test_an_own_count_keeps_its_fractions_when_shared_out(smfq):
    smfq.load(puts(at(9), 60, 2))
    select = "SELECT period, sum(PUT * 0.0001) AS cost FROM selected_qmst GROUP BY period"
    own = smfq.write("own.sql", f"-- Cost?\n-- key period\n-- count cost\n{select}")
    assert [row["cost"] for row in smfq.report(own, "--by", "20m")] == pytest.approx([0.24] * 3)


def test_a_groups_rate_is_over_the_time_in_which_any_member_was_observed(smfq):
    smfq.load(
        *(puts(at(8, 40 * n), 40, 6, qmgr="QA", qsg="GRP") for n in range(6)),
        *(puts(at(8, 20 + 40 * n), 40, 9, qmgr="QB", qsg="GRP", lpar="SYSB") for n in range(3)),
    )
    rates = list(volume(smfq, "--per", "qsg", "--by", "20m").values())
    assert rates == [6] + [15] * 6 + [6] * 5
    assert list(volume(smfq, "--per", "all", "--by", "total").values()) == [6 + 9 / 2]
    assert list(volume(smfq, "--per", "qsg").values()) == [6 + 9 * 2 / 3, 15, 6 + 9 / 3, 6]
    rows = smfq.report("api-volume", "--per", "lpar", "--by", "total")
    assert [(row["lpar"], row["qmgr"], row["puts_per_sec"]) for row in rows] == [
        ("SYSB", None, 9),
        ("SYSA", None, 6),
    ]


def compared(smfq, *options):
    windows = "--baseline", "2024-06-10", "--current", "2024-06-11"
    return smfq.rows("compare", "valid-gets", *windows, *options)


def test_compare_has_rates_over_the_time_that_accounting_was_on(smfq):
    smfq.load(
        work(at(9), 600, [gets(4200)]),
        *(work(at(days=1, minutes=10 * n), 600, [gets(4200)]) for n in range(18)),
    )
    [row] = compared(smfq)
    assert (row["baseline_gets_per_sec"], row["current_gets_per_sec"]) == (7, 7)
    assert (row["baseline_covered_secs"], row["current_covered_secs"]) == (600, 10800)
    said = smfq.run("compare", "valid-gets", "--baseline=2024-06-10", "--current=2024-06-11")
    assert "current window has data for 3 of its 24 hours" in said.stderr


def test_compare_takes_a_groups_work_over_the_time_of_any_member(smfq):
    smfq.load(
        *(work(at(9, days=day), 3600, [gets(7200)], qmgr="QA", qsg="GRP") for day in (0, 1)),
        work(at(9, days=1), 600, [gets(3000)], qmgr="QB", qsg="GRP"),
    )
    both = round((7200 + 3000) / 3600, 6)
    [row] = compared(smfq, "--per", "qsg")
    assert (row["baseline_gets_per_sec"], row["current_gets_per_sec"]) == (2, both)
    assert row["current_valid_pct"] == 100
    [row] = compared(smfq, "--per", "lpar")
    assert (row["lpar"], row["baseline_gets_per_sec"], row["current_gets_per_sec"]) == (
        "SYSA",
        2,
        both,
    )
    absent = next(row for row in compared(smfq) if row["qmgr"] == "QB")
    assert absent["baseline_gets_per_sec"] is None


def test_compare_warns_if_a_reports_traces_cover_different_times(smfq):
    smfq.load(*(puts(at(9, days=day), 60, 1) for day in (0, 1)), work(at(9), 3600, [gets(1)]))
    own = smfq.write(
        "own.sql",
        "-- Both?\n-- count n\n"
        "SELECT sum(PUT) + (SELECT sum(GET_COUNT) FROM selected_queues) AS n FROM selected_qmst",
    )
    words = "compare", own, "--baseline", "2024-06-10", "--current", "2024-06-11"
    assert "different times" not in smfq.run(*words).stderr
    smfq.load(work(at(9, days=1), 1200, [gets(1)]))
    assert "different times" in smfq.run(*words).stderr


def test_tasks_of_some_minutes_share_a_total_but_keep_their_own_time(smfq):
    smfq.load(work(at(9), 240, [gets(80)]), work(at(9, 2), 360, [gets(60)]))
    assert smfq.sql("SELECT ROW_COUNT FROM packed_wq_totals") == [(2,)]
    assert [row["gets"] for row in smfq.report("valid-gets", "--by", "2m")] == [40, 60, 20, 20]


def test_one_brief_task_stands_for_its_quarter_hour(smfq):
    smfq.load(*(work(at(9, 7, days=day), 0.004, [gets(90)]) for day in (0, 1)))
    assert compared(smfq)[0]["current_gets_per_sec"] == 0.1


def test_tasks_out_of_step_with_the_hour_do_not_lengthen_it(smfq):
    smfq.load(work(at(8, 58), 3600, [gets(3000)]), work(at(9, 59), 1, [gets(600)]))
    smfq.write("rate.sql", "SELECT period, sum(GET_COUNT / covered_secs) AS n FROM selected_queues")
    assert smfq.report("rate.sql", "--by", "hour")[0]["n"] == pytest.approx(1)


def test_each_gap_counts_even_within_a_quarter_hour(smfq):
    starts = [0, 60, 150, 212, 400, 460]  # Gaps of 30 and 128 seconds; 2 seconds is jitter.
    smfq.load(*(puts(at(9, seconds=start), 1, 5) for start in starts))
    [row] = [row for row in smfq.report("inventory") if row["table_name"] == "QMST"]
    assert (row["status"], row["gaps"], row["gap_secs"]) == ("gaps", 2, 158)
    assert list(volume(smfq).values()) == [5]


def test_the_gaps_of_a_real_dump(loaded):
    rows = loaded("mq10-mixed").report("inventory", "--qmgr", "MQ1A")
    [row] = [row for row in rows if row["table_name"] == "QMST"]
    assert (row["gaps"], row["gap_secs"]) == (4, 346)


def night(change, **header):
    """Half hours from 22:00 UTC. At 01:00 UTC the clocks change, just as an interval ends."""
    for n in range(12):
        start = at(-2, 30 * n)
        before, after = (60 + change * (t >= at(1)) for t in (start, start + timedelta(minutes=30)))
        yield records.interval(
            start + timedelta(minutes=30 + after),
            utc_offset=after,
            start=start + timedelta(minutes=before),
            QMST={"PUT": 7200},
            **header,
        )


@pytest.mark.parametrize(
    "change, hours",
    [(-60, {-1: 1, 0: 1, 1: 2, 2: 1, 3: 1}), (60, dict.fromkeys((-1, 0, 1, 3, 4, 5), 1))],
)
def test_a_change_of_the_clocks_leaves_true_rates_and_no_gap(smfq, change, hours):
    smfq.load(*night(change))
    expected = {str(at(hour)): 14400 * times for hour, times in hours.items()}
    assert volume(smfq, column="puts") == expected
    assert set(volume(smfq).values()) == set(volume(smfq, "--by", "10m").values()) == {4}
    assert volume(smfq, "--utc") == {str(at(hour)): 4 for hour in range(-2, 4)}
    assert [row["gaps"] for row in smfq.report("inventory") if row["records"]] == [0]


def test_members_in_different_zones_meet_in_utc(smfq):
    smfq.load(
        puts(at(14, 30), 60, 2, qmgr="QA", qsg="GRP", utc_offset=330),
        puts(at(4), 60, 5, qmgr="QB", qsg="GRP", lpar="SYSB", utc_offset=-300),
    )
    assert volume(smfq, "--per", "qsg", "--utc") == {str(at(9)): 7}
    assert volume(smfq, "--per", "qsg") == {str(at(4)): 5, str(at(14)): 2, str(at(15)): 2}


def test_weeks_months_shifts_and_last(smfq):
    hours = [at(hour, days=day) for day in range(23) for hour in (3, 9, 23)]
    smfq.load(*(puts(start, 60, start.hour) for start in hours))
    daily = 3600 * (3 + 9 + 23)
    assert volume(smfq, "--by", "week", column="puts") == {
        "2024-06-10": 7 * daily,
        "2024-06-17": 7 * daily,
        "2024-06-24": 7 * daily,
        "2024-07-01": 2 * daily,
    }
    assert volume(smfq, "--by", "month", column="puts") == {
        "2024-06-01": 21 * daily,
        "2024-07-01": 2 * daily,
    }
    [prime] = smfq.report("api-volume", "--by=total", "--days=mon-fri", "--hours=08:00-18:00")
    assert (prime["puts_per_sec"], prime["covered_secs"]) == (9, 17 * 3600)
    # A night shift belongs to the day on which it starts.
    sunday_night = volume(smfq, "--days", "sun", "--hours", "22:00-06:00", "--last", "1w")
    assert list(sunday_night) == [str(at(23, days=20)), str(at(3, days=21))]
    assert list(volume(smfq, "--last", "2d", "--by", "day")) == ["2024-07-01", "2024-07-02"]
    assert list(volume(smfq, "--last", "15h")) == [str(at(9, days=22)), str(at(23, days=22))]
    assert len(volume(smfq, "--last", "1mo", "--by", "day")) == 23


@pytest.mark.parametrize("seed", range(4))
def test_counts_add_up_and_a_steady_rate_holds_at_every_grain(smfq, seed):
    chance = random.Random(seed)
    described, total, rates = [], 0, {}
    for qmgr in ("QA", "QB", "QC"):
        rates[qmgr] = rate = chance.randrange(1, 50)
        start = at(22, seconds=chance.randrange(3600))
        for _ in range(12):
            minutes = chance.choice((1, 5, 15, 30, 60, 170))
            header = {"qmgr": qmgr, "qsg": "GRP"}
            described += [puts(start, minutes, rate, **header)]
            described += [
                work(start, minutes * 60, [gets(rate * minutes * 30)], **header) for _ in range(2)
            ]
            total += rate * minutes * 60
            start += timedelta(minutes=minutes + chance.choice((0, 0, 0, 7, 95)))
    smfq.load(*described)
    for by in ("total", "month", "week", "day", "2h", "hour", "15m", "7m", "1m", "interval"):
        rows = smfq.report("api-volume", "--by", by)
        assert sum(row["puts"] for row in rows) == total, by
        assert {(row["qmgr"], row["puts_per_sec"]) for row in rows} == set(rates.items()), by
        from_totals = smfq.report("valid-gets", "--by", by)
        assert sum(row["gets"] for row in from_totals) == total, by
        from_rows = smfq.report("valid-gets", "--by", by, "--from", "2024-06-01 00:01")
        assert from_rows == from_totals, by
    whole = smfq.report("valid-gets", "--by", "1m")
    start, end = sorted(at(22, chance.randrange(600)) for _ in range(2))
    part = smfq.report("valid-gets", "--by", "1m", "--from", start, "--to", end)
    expected = {
        (r["period"], r["qmgr"]): r["gets"] for r in whole if str(start) <= r["period"] < str(end)
    }
    assert {(r["period"], r["qmgr"]): r["gets"] for r in part} == pytest.approx(expected, abs=1)
