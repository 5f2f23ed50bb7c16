"""--calendar: what is stored, --days working, and what the check no longer takes for a fault."""

from datetime import datetime, timedelta

import pytest
from figures import cut
from rule_cases.silence import CHECKED, statistics
from rule_cases.unusual import hour_of_work
from timeline import at, by_period, puts


def calendar(smfq, *rows, head="date,kind,to,qmgr", code=0):
    text = "".join(f"{row}\n" for row in (head, *rows))
    return smfq.run("load", "--calendar", smfq.write("calendar.csv", text), code=code)


def stored(smfq):
    return smfq.sql("SELECT KIND, SINCE, UNTIL FROM calendar_days ORDER BY SINCE")


def test_an_entry_includes_its_last_day_but_not_its_last_moment(smfq, tables_made):
    calendar(smfq, "2024-12-25,Holiday,2024-12-26", "2025-02-01 22:00,outage,2025-02-02 04:30,MQ*")
    assert stored(smfq) == [
        ("holiday", "2024-12-25 00:00:00", "2024-12-26 00:00:00"),
        ("holiday", "2024-12-26 00:00:00", "2024-12-27 00:00:00"),
        ("outage", "2025-02-01 22:00:00", "2025-02-02 00:00:00"),
        ("outage", "2025-02-02 00:00:00", "2025-02-02 04:30:00"),
    ]
    calendar(smfq, "Black Friday;peak;28.11.2025", head="Note;Kind;Date")
    assert stored(smfq) == [("peak", "2025-11-28 00:00:00", "2025-11-29 00:00:00")]


@pytest.mark.parametrize(
    "row, message",
    [
        ("2025-01-01,feast", "'feast' is not a kind"),
        ("2025-01-01,", "it has no kind"),
        (",peak", "it has no date"),
        ("03/04/2025,peak", "ambiguous"),
        ("2025-01-05,peak,2025-01-04", "ends before it starts"),
        ("2025-01-05,outage,2052-01-06", "over 366 days"),
        ("2025-01-05 12:00,holiday", "only an outage takes a time"),
        ('2025-01-05,outage,,"MQ01,MQ02"', "not the name of a queue manager"),
    ],
)
def test_a_faulty_row_is_named_and_the_old_calendar_stays(smfq, tables_made, row, message):
    calendar(smfq, "2024-01-01,holiday")
    said = calendar(smfq, "2025-12-25,holiday", row, code=1).stderr
    assert "row 3" in said and message in said
    assert [since[:10] for _, since, _ in stored(smfq)] == ["2024-01-01"]


def test_a_month_end_starts_on_the_last_working_day(smfq, tables_made):
    calendar(smfq, "2024-03-29,holiday")
    days = smfq.sql(
        "SELECT substr(day, 6) FROM special_days"
        " WHERE kind = 'month end' AND day BETWEEN '2024-02' AND '2024-07' ORDER BY 1"
    )
    assert " ".join(day for day, in days) == (
        "02-29 03-28 03-29 03-30 03-31 04-30 05-31 06-28 06-29 06-30"
    )


@pytest.mark.parametrize("prune", [[], ["--keep-detail", 1], ["--keep-hourly", 1]])
def test_working_days_leave_out_weekends_and_each_queue_managers_holidays(smfq, prune):
    smfq.load(
        *(
            puts(at(12 * half), 12 * 60, 1, qmgr=qmgr)
            for half in range(16)
            for qmgr in ("MQ01", "MQ02")
        )
    )
    calendar(smfq, "2024-06-11,holiday", "2024-06-13,holiday,,mq02", "2024-06-14,peak")
    if prune:
        smfq.run("prune", *prune)
    rows = smfq.report("api-volume", "--days", "working", "--by", "total")
    assert sorted(cut(rows, "qmgr", "puts", "puts_per_sec")) == [
        ("MQ01", 5 * 86400, 1),
        ("MQ02", 4 * 86400, 1),
    ]


def test_a_record_that_runs_into_a_holiday_is_shared_out(smfq):
    smfq.load(puts(at(18), 24 * 60, 1))
    calendar(smfq, "2024-06-11,holiday")
    rows = smfq.report("api-volume", "--days", "working", "--by", "hour")
    assert by_period(rows, "puts") == {str(at(hour)): 3600 for hour in range(18, 24)}


def rules_tripped(smfq, *options, code):
    rows = smfq.rows("check", *options, code=code)
    return sorted((row["rule"], row["qmgr"]) for row in rows if row["severity"] != "not checked")


def test_a_planned_outage_is_no_silence_but_its_overrun_is(smfq):
    smfq.load(
        statistics("MQ01", -72, 24),
        statistics("MQ02", -72, 0),
        statistics("MQ03", -72, 2) + statistics("MQ03", 6, 24),
        statistics("MQ04", -72, 2) + statistics("MQ04", 8, 24),
    )
    calendar(
        smfq,
        "2025-03-04,outage,,MQ02",
        "2025-03-04 02:00,outage,2025-03-04 05:00",
        "2025-03-04 03:00,outage,2025-03-04 06:00,MQ0*",
    )
    for times in (CHECKED, CHECKED[:2]):
        rows = [row for row in smfq.rows("check", *times) if row["severity"] != "not checked"]
        assert cut(rows, "rule", "qmgr") == [("statistics-gap", "MQ04")]
        assert "120 minutes" in rows[0]["evidence"]


def test_silence_after_an_outage_is_still_critical(smfq):
    smfq.load(statistics("MQ01", -96, 24), statistics("MQ02", -96, -24))
    calendar(smfq, "2025-03-03,outage,,MQ02")
    assert rules_tripped(smfq, *CHECKED, code=4) == [("silent-queue-manager", "MQ02")]


def test_a_holiday_has_no_gap_among_working_days(smfq):
    smfq.load(statistics("MQ01", -72, 2) + statistics("MQ01", 8, 24))
    calendar(smfq, "2025-03-04,holiday")
    two_days = ["--from", "2025-03-03", "--to", "2025-03-05", "--days"]
    assert rules_tripped(smfq, *two_days, "mon-fri", code=0) == [("statistics-gap", "MQ01")]
    assert rules_tripped(smfq, *two_days, "working", code=0) == []


def day_of_work(day, messages):
    return "".join(hour_of_work(day + timedelta(hours=h), messages=messages) for h in range(9, 13))


def is_unusual(smfq, day, messages, weeks=(1000,) * 4, others=()):
    earlier = [(day - timedelta(weeks=n + 1), level) for n, level in enumerate(weeks)]
    smfq.load(*(day_of_work(*each) for each in [*others, *earlier, (day, messages)]))
    times = ["--from", day.date(), "--to", day.date() + timedelta(days=1)]
    tripped = rules_tripped(smfq, "--baseline", "auto", *times, code=0)
    return ("unusual-volume", "MQ01") in tripped


@pytest.mark.parametrize(
    "entry, messages, expected",
    [
        ("2024-06-19,holiday", 100, False),
        ("2024-06-19,holiday", 5000, True),
        ("2024-06-19,holiday,,MQ02", 100, True),
        ("2024-06-19,peak", 5000, False),
        ("2024-06-19,peak", 100, True),
        ("2024-06-19 09:00,outage,2024-06-19 12:00", 100, False),
        ("2024-06-19 01:00,outage,2024-06-19 02:00", 100, True),
    ],
)
def test_a_special_day_explains_only_its_own_kind_of_change(smfq, entry, messages, expected):
    calendar(smfq, entry)
    assert is_unusual(smfq, datetime(2024, 6, 19), messages) == expected


MONTH_ENDS = [(datetime(2024, 4, 30), 6000), (datetime(2024, 5, 31), 5000)]


@pytest.mark.parametrize(
    "messages, others, expected",
    [(6000, [], False), (100, [], True), (9000, MONTH_ENDS, False), (11000, MONTH_ENDS, True)],
)
def test_a_month_end_is_set_against_earlier_ones(smfq, messages, others, expected):
    assert is_unusual(smfq, datetime(2024, 7, 31), messages, others=others) == expected


def test_holidays_are_no_baseline_for_a_working_day(smfq):
    calendar(smfq, "2024-06-12,holiday", "2024-06-05,holiday", "2024-05-29,holiday")
    assert is_unusual(smfq, datetime(2024, 6, 19), 100, weeks=[100] * 3 + [1000] * 3)
