"""What check makes of the time before: silence, --baseline auto, summaries and report findings."""

import json

import pytest
from figures import cut
from nights import day, nights, only, polling, statuses, tracked, window
from rule_cases.silence import CHECKED, accounting, statistics
from rule_cases.unusual import AUTO, work

SILENT = "silent-queue-manager"


def found(smfq, *options, code=0):
    rows = smfq.rows("check", *options, code=code)
    return [row for row in rows if row["severity"] != "not checked"]


def unchecked(smfq, *options, code=0):
    rows = smfq.rows("check", *options, code=code)
    return {row["rule"]: row for row in rows if row["severity"] == "not checked"}


def test_the_reference_case_names_two_on_its_last_day(smfq, reference):
    smfq.run("load", reference / "cases" / "silent-queue-managers.smf")
    assert found(smfq, "--from", "2025-03-05", "--to", "2025-03-06") == []
    rows = found(smfq, "--from", "2025-03-06", "--to", "2025-03-07", code=4)
    assert cut(rows, "rule", "qmgr") == [(SILENT, "MQ05"), (SILENT, "MQ06")]


@pytest.mark.parametrize("first", ["2025-03-04", "2025-03-05", "2025-05-01"])
def test_every_night_with_no_data_fails(smfq, first):
    smfq.load(statistics("MQ01", -48, 0, 12, utc_offset=60))
    result = smfq.run("check", "--from", first, "--format", "json", code=4)
    row = json.loads(result.stdout.splitlines()[0])
    assert (row["rule"], row["began_iso"]) == (SILENT, "2025-03-04T00:00:00+01:00")


def test_a_check_shorter_than_an_interval_is_no_silence(smfq):
    smfq.load(statistics("MQ01", -72, 24))
    for times in (["--from", "2025-03-04T10:00", "--to", "2025-03-04T10:05"], ["--at", "2025.063"]):
        assert found(smfq, *times) == []


def test_silence_ends_when_the_data_comes_and_can_be_silenced(smfq):
    others = [polling(night, "B", "clear", qmgr="MQ02") for night in range(5)]
    smfq.load(*nights(A="--..-"), *others)
    seen = [tracked(smfq, n, code=4 * (n == 2), rule=SILENT)["MQ01"] for n in (2, 3, 4)]
    assert cut(seen, "status", "severity") == [
        ("new", "critical"),
        ("ongoing", "note"),
        ("resolved", "note"),
    ]
    smfq.write("rules.csv", "rule,setting,value,qmgr\n*,enabled,no,MQ01\n")
    assert found(smfq, *window(2), "--rules", "rules.csv") == []


def test_a_gap_across_midnight_counts_for_its_part_of_the_day(smfq):
    smfq.load(statistics("MQ01", -24, -5), statistics("MQ01", 2, 24))
    (row,) = found(smfq, *CHECKED)
    assert (
        row["evidence"] == "No statistics from 2025-03-04 00:00 to 2025-03-04 02:00 (120 minutes)."
    )


@pytest.mark.parametrize(
    "shift, minutes",
    [
        ([], 2400),
        (["--hours", "08:00-18:00"], 600 + 240),
        (["--hours", "22:00-06:00"], 480 + 480),
        (["--hours", "22:00-06:00", "--days", "tue"], 480),
        (["--days", "wed-sun"], 720),
        (["--hours", "19:00-20:00", "--days", "mon,wed"], None),
    ],
)
def test_a_gap_counts_for_its_part_of_the_shift(smfq, shift, minutes):
    """From Monday at 20:00 to Wednesday at 12:00."""
    smfq.load(statistics("MQ01", -24, -4), statistics("MQ01", 36, 48))
    gaps = [row["evidence"].split("(")[1] for row in found(smfq, *shift, *only(smfq, "stat*"))]
    assert gaps == ([f"{minutes:,} minutes)."] if minutes else [])


def test_nothing_is_missing_outside_the_shift(smfq):
    smfq.load(
        statistics("MQ01", -72, 24), accounting("MQ01", range(-72, 18)), statistics("MQ02", -72, 0)
    )
    assert cut(found(smfq, "--last", "1d", code=4), "rule") == [(SILENT,), ("trace-stopped",)]
    assert cut(found(smfq, *CHECKED, "--hours", "08:00-17:00", code=4), "rule") == [(SILENT,)]
    assert found(smfq, *CHECKED, "--days", "wed-mon", code=1) == []


def test_last_weeks_incident_does_not_become_normal(smfq):
    smfq.load(work([5, 4, 3, 2]), work([1, 0], [9, 12]), work([1, 0], [10, 11], messages=5000))
    (row,) = found(smfq, *AUTO)
    assert (row["rule"], row["began"], row["duration_secs"], row["application"]) == (
        "unusual-volume",
        "2025-03-04 10:00:00",
        7200,
        "JOBA",
    )
    assert "5,000 messages an hour" in row["evidence"]
    assert "usual 1,000 (range 1,000 to 1,000)" in row["evidence"]


def test_a_queue_that_stops_is_unusual_but_missing_records_are_not(smfq):
    smfq.load(
        *(work([3, 2, 1], qmgr=qmgr, name=name) for qmgr in ("MQ01", "MQ02") for name in "AB"),
        work([0], name="A"),
        *(work([0], [9], "MQ02", name=name) for name in "AB"),
    )
    (row,) = found(smfq, *AUTO)
    assert (row["qmgr"], row["object"], row["application"]) == ("MQ01", "B", None)
    assert "down: 0 messages" in row["evidence"]


def test_work_that_moves_between_members_or_loses_one_is_not_unusual(smfq):
    shared = {"structure": "S1", "qsg": "G1"}
    smfq.load(
        work([3, 2, 1], qmgr="MQ01", messages=9000, **shared),
        work([3, 2, 1], qmgr="MQ02", **shared),
        work([0], [9, 10], "MQ01", **shared),
        work([0], [9, 10], "MQ02", messages=9000, **shared),
        work([0], [11, 12], "MQ02", **shared),
    )
    assert found(smfq, *AUTO) == []


def test_an_impossible_time_on_queue_is_no_unusual_wait(smfq):
    smfq.load(work([4, 3, 2, 1, 0]), work([0], [10], job="SKEWED", messages=2, queued_us=10**14))
    rules = only(smfq, "unusual-*|impossible-*")
    assert cut(found(smfq, *AUTO, *rules), "rule") == [("impossible-queue-use",)]


def test_a_noisy_queue_needs_a_larger_change(smfq):
    levels = {5: 500, 4: 2000, 3: 700, 2: 1400, 1: 1000, 0: 2500}
    smfq.load(*(work([weeks], messages=count) for weeks, count in levels.items()))
    assert found(smfq, *AUTO) == []


def test_too_little_history_is_not_checked(smfq):
    smfq.load(work([2, 1]), work([0], messages=9000))
    assert "three earlier weeks" in unchecked(smfq, *AUTO)["unusual-volume"]["evidence"]
    assert "auto" in unchecked(smfq, "--baseline", "2025-02-25")["unusual-cost"]["advice"]
    smfq.load(work([3, 2, 1, 0], qmgr="MQ02"))
    rules = unchecked(smfq, *AUTO)
    assert rules["unusual-wait"]["qmgr"] == rules["new-consumer"]["qmgr"] == "MQ01"


@pytest.mark.parametrize("is_summarised", [False, True])
def test_it_drives_the_other_baseline_rules_from_detail_or_summaries(smfq, is_summarised):
    smfq.load(
        work([4, 3, 2]),
        work([1, 0], cpu_us=200),
        work([1, 0], [9], job="THIEF", messages=5),
        work([3, 2], [12], job="MOVED", messages=5),
        work([0], [9], job="MOVED", messages=5),
    )
    if is_summarised:
        smfq.run("prune", "--keep-detail", 1)
        assert smfq.sql("SELECT DISTINCT DATE FROM WQ") == [("2025-03-04",)]
    assert sorted(cut(found(smfq, *AUTO), "rule", "application")) == [
        ("costlier-gets", "JOBA"),
        ("new-consumer", "THIEF"),
        ("unusual-cost", "JOBA"),
    ]


def test_check_says_which_rules_need_detail(smfq):
    smfq.load(*nights(A="w--w", B="w---"))
    smfq.run("prune", "--keep-detail", 2)
    assert "only summaries" in unchecked(smfq, *window(0))["few-valid-gets"]["evidence"]
    for times in ([], ["--from", day(0)]):
        assert f"before {day(2)}" in unchecked(smfq, *times)["few-valid-gets"]["evidence"]
        assert cut(found(smfq, *times), "object") == [("A",)]
    assert "few-valid-gets" not in unchecked(smfq, *window(3))


def test_a_trace_that_only_summaries_hold_is_not_called_off(smfq):
    smfq.load(statistics("MQ01", -72, 20), accounting("MQ01", [-60]))
    smfq.run("prune", "--keep-detail", 1)
    assert "only summaries" in unchecked(smfq)["few-valid-gets"]["evidence"]


def test_a_queue_manager_without_the_trace_is_told_to_start_it(smfq):
    smfq.load(*nights(A="-"), statistics("MQ02", 0, 2))
    row = unchecked(smfq)["outside-syncpoint"]
    assert row["qmgr"] == "MQ02" and row["advice"].startswith("START TRACE")


def test_the_history_of_findings_outlives_their_records(smfq):
    shared = [polling(3, "S", "warning", structure="S1", qsg="G", qmgr=m) for m in ("MQ07", "MQ08")]
    smfq.load(*nights(A="ww-w", B="wwwc", C=".www"), *shared)
    assert "--track" in smfq.run("report", "findings").stderr
    for night in range(3):
        ids = {name: row["finding_id"] for name, row in tracked(smfq, night).items()}
    smfq.run("ack", ids["B"], ids["C"], "--note", "known", "--who", "kim")
    last = statuses(smfq, 3, code=4)
    smfq.run("prune", "--before", day(9))

    rows = smfq.report("findings")
    assert {row["object"]: row["status"] for row in rows[:-1]} == last
    assert sorted(
        cut(rows, "object", "status", "nights", "who", "note", "resolved_on"), key=str
    ) == [
        ("A", "ongoing", 1, None, None, None),
        ("A", "resolved", 2, None, None, str(day(2))),
        ("B", "worse", 4, "kim", "known", None),
        ("C", "acknowledged", 3, "kim", "known", None),
        ("S", "new", 1, None, None, None),
    ]
    assert [row["since"][:10] for row in rows if row["object"] == "C"] == [str(day(1))]
    assert cut(smfq.report("findings", "--qmgr", "mq08"), "object") == [("S",)]
    assert cut(smfq.report("findings", "--queue", "A", *window(1)), "status") == [("resolved",)]
