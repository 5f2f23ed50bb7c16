"""Summaries outlive the detail, and give the same answers."""

import csv
import shutil

import forms
import pytest
import records
from conftest import Smfq
from timeline import at, by_period, gets, puts, work

OF_SINGLE_RECORDS = {"cf-gets-by-task", "slowest-tasks", "transactions"}
REPORTS = sorted(path.stem for path in (records.ROOT / "queries" / "reports").glob("*.sql"))


@pytest.fixture(scope="module")
def pair(sample, tmp_path_factory):
    """The sample with a later day beside it, before and after all of the sample is summarised."""
    whole, pruned = (Smfq(tmp_path_factory.mktemp(name)) for name in ("whole", "pruned"))
    shutil.copy(sample.db, whole.db)
    [(last,)] = whole.sql("SELECT date(max(DATE), '+1 day') FROM coverage")
    whole.load(records.interval(f"{last} 12:00", QMST={"PUT": 5}, qmgr="LATE"))
    shutil.copy(whole.db, pruned.db)
    pruned.run("prune", "--keep-detail", 1)
    assert pruned.sql("SELECT count(*) FROM records") == [(1,)]
    return whole, pruned


def answer(smfq, *words):
    with smfq.start(*words, stdout=-1, stderr=-1) as process:
        return process.communicate()[0].decode().splitlines(), process.returncode


@pytest.mark.parametrize("name", sorted(set(REPORTS) - OF_SINGLE_RECORDS))
def test_every_report_gives_the_same_rows_from_summaries(pair, name):
    whole, pruned = pair
    folding = ["--fold", "dynamic"]
    folding = folding if answer(whole, "report", name, "--sql", *folding)[1] == 0 else []
    assert answer(pruned, "report", name)[1] == 0
    for options in (["--by", "total"], ["--by", "hour", "--utc"], ["--by", "day", "--per", "qsg"]):
        words = "report", name, *options, *folding
        assert answer(pruned, *words) == answer(whole, *words), options


def test_compare_and_views_read_summaries(pair):
    whole, pruned = pair
    words = "compare", "cf-gets", "--baseline", "2025-03-03", "--current", "2025-03-04", "--per=qsg"
    assert pruned.rows(*words) == whole.rows(*words) != []
    for view in ("api_volume", "cf_gets", "buffer_pools"):
        assert pruned.sql(f"SELECT * FROM {view}") == whole.sql(f"SELECT * FROM {view}") != []
    pruned.run("info", "--verify")


def week(qmgr="MQ01", days=range(6)):
    for day in days:
        for hour in (8, 9, 23):
            yield puts(at(hour, days=day), 60, 1 + day, qmgr=qmgr)
            yield work(at(hour, 10, days=day), 2, [gets(10 + hour)], qmgr=qmgr)


@pytest.fixture
def tiered(smfq):
    """Days 0 and 1 by day, 2 and 3 by hour, 4 and 5 in detail. The last record opens day 6."""
    smfq.load(*week())
    smfq.run("prune", "--keep-detail", 2, "--keep-hourly", 4)
    return smfq


def daily_puts(smfq, *options):
    return [row["puts"] for row in smfq.report("api-volume", "--by", "day", *options)]


ALL_PUTS = [3 * 3600 * (1 + day) for day in range(6)]


def test_a_range_may_span_days_hours_and_detail(tiered):
    assert daily_puts(tiered) == ALL_PUTS
    hours = by_period(tiered.report("api-volume", "--from", "2024-06-12"), "puts_per_sec")
    assert hours == {str(at(h, days=day)): 1 + day for day in range(2, 6) for h in (8, 9, 23)}
    assert [tuple(row.values()) for row in tiered.rows("info", "history")] == [
        ("daily", "2024-06-10", "2024-06-11", 2),
        ("hourly", "2024-06-12", "2024-06-13", 2),
        ("detail", "2024-06-14", "2024-06-16", 3),
    ]


@pytest.mark.parametrize(
    "words, kept",
    [
        (["api-volume", "--by", "15m", "--from", "2024-06-13"], "only hourly and daily summaries"),
        (["api-volume", "--by", "hour", "--from", "2024-06-11"], "only daily summaries"),
        (["api-volume", "--by", "day", "--hours", "8-10", "--last", "9d"], "only daily summaries"),
        (["api-volume", "--at", "2024-06-13 08:30"], "from 2024-06-13 to 2024-06-13"),
        (["api-volume", "--written", "--to", "2024-06-13"], "summaries are kept"),
        (["cf-gets-by-task", "--from", "2024-06-10"], "from 2024-06-10 to 2024-06-13"),
    ],
)
def test_asking_for_more_than_is_left_says_what_is_kept(tiered, words, kept):
    result = tiered.run("report", *words, code=2)
    assert kept in result.stderr and result.stdout == ""


def test_with_no_start_the_detail_answers_and_says_what_it_leaves_out(tiered):
    assert "leaves that time out" in tiered.run("report", "valid-gets", "--by", "15m").stderr
    assert tiered.run("report", "valid-gets", "--by", "15m", "--from", "2024-06-14").stderr == ""


def test_loading_an_old_dump_again_changes_no_answer(tiered):
    said = tiered.run("load", "built.smf").stderr
    assert "0 stored" in said and "summaries hold" in said
    assert daily_puts(tiered) == ALL_PUTS


def test_a_late_dump_of_another_queue_manager_or_time_is_added(tiered):
    late = [*week("LATE", [0, 3]), puts(at(14, days=1), 60, 100)]
    for _ in range(2):
        tiered.load(*late)
        for _ in range(2):
            assert daily_puts(tiered, "--qmgr", "LATE") == [ALL_PUTS[0], ALL_PUTS[3]]
            assert daily_puts(tiered, "--qmgr", "MQ01")[1] == ALL_PUTS[1] + 360000
            tiered.run("prune", "--keep-detail", 2)
    tiered.run("info", "--verify")


def test_a_late_dump_fills_a_gap_in_a_summarised_day(tiered):
    for _ in range(2):
        tiered.load(*(puts(at(hour), 60, 10) for hour in range(10, 23)), *week(days=[0]))
        assert daily_puts(tiered)[0] == ALL_PUTS[0] + 13 * 36000
        tiered.run("prune", "--keep-detail", 2)


def test_records_that_have_no_summaries_stay_until_they_are_dropped(smfq):
    smfq.load(*week(days=range(2)), records.interval(at(4), secs=99 * 3600, QMST={}))
    smfq.write("other.smf", records.join([*[forms.ams_record(1)] * 2, forms.zos_connect_record(2)]))
    smfq.run("load", "other.smf")
    smfq.load(
        puts(at(9, days=700), 60, 1), puts(at(9, days=701), 60, 1), *week(days=range(698, 700))
    )
    counts = "SELECT (SELECT count(*) FROM AMS), count(*) FROM ZCEE_V2_DATA"
    said = smfq.run("prune", "--keep-detail", 1).stderr
    assert "summarised 25 records" in said and "kept 4 records with no summary" in said
    assert " 0 stored" in smfq.run("load", "other.smf").stderr
    assert smfq.sql(counts) == [(2, 1)] and len(smfq.report("suspects")) == 1
    smfq.run("info", "--verify")
    smfq.run("prune", "--keep", 2)
    assert smfq.sql(counts) == [(0, 0)] and smfq.report("suspects") == []


def test_a_long_record_that_is_summarised_is_missed_by_its_header_and_by_its_moments(smfq):
    smfq.load(work(at(0), 8 * 86400, [gets(900)]), work(at(10, days=12), 60, [gets(1)]))
    smfq.run("prune", "--keep-detail", 1)
    for options in (["--at", at(12, days=7)], ["--written", "--from", at(0, days=7)]):
        assert "summaries are kept" in smfq.run("report", "valid-gets", *options, code=2).stderr


def test_a_view_by_hour_has_the_days_that_are_kept_only_by_day(tiered):
    [total] = tiered.report("api-volume", "--by", "total", "--per", "all")
    assert tiered.sql("SELECT sum(calls) FROM api_volume") == [(total["calls"],)]
    assert tiered.sql("SELECT min(period) FROM api_volume") == [(str(at(0)),)]


def test_sql_that_cannot_reach_older_days_says_so(tiered):
    select, kept = "SELECT count(*) AS n FROM tasks", "to 2024-06-13 only summaries"
    assert kept in tiered.run("query", select).stderr
    assert kept in tiered.run("report", tiered.write("own.sql", select)).stderr
    assert tiered.run("query", "SELECT sum(gets) FROM valid_gets").stderr == ""


def test_an_overflow_record_past_midnight_is_not_loaded_again_without_its_task(smfq):
    correlator = "AB" * 16
    smfq.load(
        records.task(at(24, seconds=-1), [gets(1)], correlator=correlator),
        records.overflow(at(24, seconds=1), correlator, [gets(20)]),
        puts(at(30), 30, 1),
    )
    smfq.run("prune", "--keep-detail", 1)
    smfq.run("load", "built.smf")
    assert [row["gets"] for row in smfq.report("valid-gets")] == [21]


def test_keep_drops_summaries_too_and_a_dry_run_changes_nothing(tiered):
    before = tiered.contents()
    said = tiered.run("prune", "--keep-detail", 1, "--keep", 5, "--dry-run").stdout
    assert "would summarise 6 records" in said  # Those written on day 4.
    assert tiered.contents() == before
    tiered.run("prune", "--keep", 5)
    assert daily_puts(tiered) == ALL_PUTS[1:]
    tiered.run("load", "built.smf")
    assert daily_puts(tiered) == ALL_PUTS


@pytest.mark.parametrize("options, verb", [(["--dry-run"], "would drop"), ([], "dropped")])
def test_dropping_names_the_days_that_go_at_each_grain(tiered, options, verb):
    result = tiered.run("prune", "--keep", 3, *options)
    said = result.stdout + result.stderr
    assert f"{verb} the hourly summaries of 1 day (2024-06-12)" in said
    assert f"{verb} the daily summaries of 3 days (2024-06-10 to 2024-06-12)" in said
    assert "0 records" not in said
    result = tiered.run("prune", "--before", "2024-06-15", *options)
    assert "7 records from before 2024-06-15 00:00:00 (2024-06-13 to 2024-06-14)" in (
        result.stdout + result.stderr
    )


@pytest.mark.parametrize("detail_days", [9, 3, 1])
def test_before_cuts_at_one_moment_whatever_is_summarised(smfq, detail_days):
    smfq.load(*week())
    smfq.run("prune", "--keep-detail", detail_days)
    smfq.run("prune", "--before", "2024-06-13")
    assert daily_puts(smfq) == ALL_PUTS[3:]
    assert " 18 stored" in smfq.run("load", "built.smf").stderr
    assert daily_puts(smfq) == ALL_PUTS


def test_a_dump_that_ends_at_midnight_keeps_its_last_day_in_detail(smfq):
    smfq.load(*week(days=range(3)))
    smfq.run("prune", "--keep-detail", 1)
    assert smfq.sql("SELECT DISTINCT DATE FROM WQ") == [("2024-06-12",)]


def test_keep_hourly_works_alone(smfq):
    smfq.load(*week())
    smfq.run("prune", "--keep-hourly", 3)
    assert daily_puts(smfq) == ALL_PUTS
    assert [row["grain"] for row in smfq.rows("info", "history")] == ["daily", "detail"]
    smfq.run("prune", "--keep-hourly", 3, "--keep-detail", 4, code=2)


def test_a_users_report_gains_history_only_if_it_adds_up(tiered):
    tiered.write("sum.sql", "SELECT sum(PUT + PUT1) AS n, sum(ROW_COUNT) AS r FROM selected_qmst")
    assert tiered.report("sum.sql", "--from", "2024-06-01") == [{"n": sum(ALL_PUTS), "r": 18}]
    tiered.write("mean.sql", "SELECT avg(PUT) AS n FROM selected_qmst")
    said = tiered.run("report", "mean.sql", "--from", "2024-06-01", code=2).stderr
    assert "needs detail" in said


@pytest.mark.parametrize(
    "damage, said",
    [
        ("UPDATE packed_wq_totals SET GET_COUNT = GET_COUNT + 1", "totals of WQ disagree"),
        ("DELETE FROM QMST WHERE PUT = 21600", "QMST has 3 rows fewer"),
        ("UPDATE hourly_QMST SET PUT = 0", "daily summaries of QMST disagree"),
    ],
)
def test_verify_finds_what_no_longer_agrees(tiered, damage, said):
    assert "verified" in tiered.run("info", "--verify").stderr
    tiered.sql(damage)
    assert said in tiered.run("info", "--verify", code=1).stderr


def exported(smfq, name, *options):
    said = smfq.run("export", "-o", "out", *options).stderr
    with open(smfq.folder / "out" / f"{name}.csv") as file:
        return list(csv.DictReader(file)), said


def test_export_carries_summaries_and_says_what_it_leaves_out(tiered):
    assert "only summaries are kept" in exported(tiered, "QMST")[1]
    hours, said = exported(tiered, "hourly_QMST", "--summaries", "hourly")
    assert "from 2024-06-10 to 2024-06-11 only daily summaries" in said
    assert [(row["DATE"], row["TIME"], int(row["PUT"])) for row in hours] == [
        (f"2024-06-{10 + day}", f"{hour:02}:00:00", 3600 * (1 + day))
        for day, hour in [(2, 8), (2, 9), (2, 23), (3, 8), (3, 9)]  # The next is detail.
    ]
    days, said = exported(tiered, "daily_WQ", "--summaries", "daily")
    assert "kept" not in said
    assert [(row["BASE_NAME"], row["GET_COUNT"], row["ROW_COUNT"]) for row in days] == [
        ("JOBS.IN", str(18 + 19 + 33), "3")
    ] * 4
    assert len({row["RECORD_ID"] for row in days}) == 4
    one_day = "--summaries=daily", "--from=2024-06-11", "--to=2024-06-12", "--queue=JOBS.*"
    assert exported(tiered, "daily_WQ", *one_day)[0] == [days[1]]
    tiered.run("export", "-o", "out", "--summaries=daily", "--from=2024-06-11T11:00", code=2)
