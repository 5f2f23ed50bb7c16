"""The general rules among the others: causes, settings, and what waits by design."""

from datetime import timedelta

import pytest
from figures import cut
from records import ROOT, batch, channel, interval, task
from rule_cases.building import NOON, SECOND, lasting
from rule_cases.general import reads

HALF_HOUR = timedelta(minutes=30)


def found(smfq, *options, code=0):
    rows = smfq.rows("check", *options, code=code)
    return [row for row in rows if row["severity"] != "not checked"]


def lingering(when, name, wtid):
    queue = {"BASE_NAME": name, "GET_COUNT": 500, "TOTAL_VALID_GETS": 500, "GET_VALID": 500}
    queue |= {"TOTAL_TIME_ON_QUEUE_US": 500 * 400 * SECOND, "MAX_TIME_ON_QUEUE_US": 500 * SECOND}
    return task(when, [queue], wtid=wtid, wtas=lasting(1800, when))


def test_a_slow_network_explains_its_own_queue_and_no_other(smfq):
    sender = {"CHL_NAME": "TO.HQ", "TYPE": "Sender", "BATCHSIZE": 20, "MSG_ALL_COUNT": 8000}
    sender |= {"BATCHES": 400, "FULL_BATCHES": 400, "NET_TIME_AVG": 3 * SECOND}
    for when in (NOON + step * HALF_HOUR for step in range(3)):
        smfq.load(
            interval(when, QCST=sender),
            lingering(when, "HQ.XMIT", channel("TO.HQ", "192.0.2.1")),
            lingering(when, "LOCAL.Q", batch("JOBA")),
        )
    assert set(cut(found(smfq), "rule", "object", "cause")) == {
        ("slow", "TO.HQ", None),
        ("slow", "HQ.XMIT", "slow"),
        ("full-batches", "TO.HQ", "slow"),
        ("slow", "LOCAL.Q", None),
    }


def test_puts_that_both_traces_count_fail_once(smfq):
    queue = {"BASE_NAME": "APP.Q", "PUT_COUNT": 900, "TOTAL_VALID_PUTS": 600}
    status = {"QUEUE": "APP.Q", "RECORD": "FULL", "PUT": 600, "PUT_FAIL": 300}
    for when in (NOON, NOON + HALF_HOUR):
        smfq.load(task(when, [queue], wtas=lasting(1800, when)), interval(when, QQST=status))
    assert cut(found(smfq), "rule", "failed_calls") == [("failing-calls", 600)]


def test_a_specific_rule_replaces_a_general_one_on_the_same_object(smfq):
    smfq.load(interval(NOON, QJST={"IO_COUNT_1_1": 2000, "IO_TOTAL_TIME_1_1_US": 60 * SECOND}))
    assert cut(found(smfq), "rule", "object") == [("slow-log-writes", "log copy 1")]


def test_a_bound_is_a_setting_for_each_object(smfq):
    smfq.load(reads(9000)("MQ01"), reads(9000)("MQ02"))
    rules = smfq.write("r.csv", "rule,setting,value,object,qmgr\nslow,mean_read_us,8000,,MQ02\n")
    rows = found(smfq, "--rules", rules, "--rule", "slow")
    assert cut(rows, "qmgr", "extra_wait_us") == [("MQ02", 1000 * (9000 - 8000))]


def batch_days(*drained, gains=()):
    """A queue that gains 50 messages an hour, and is emptied at 20:00 on some days."""
    depth = 0
    for hour in range(24 * len(drained)):
        taken = depth if hour % 24 == 20 and drained[hour // 24] else 0
        gain = gains[hour // 24] if gains else 50
        depth += gain - taken
        status = {"QUEUE": "NIGHT.Q", "RECORD": "FULL", "PUT": gain, "GET": taken}
        when = NOON.replace(hour=0) + timedelta(hours=hour)
        yield interval(when, QQST=status | {"CURRENT_DEPTH": depth}, secs=3600)


def test_a_batch_queue_is_a_backlog_only_when_its_run_is_missed(smfq):
    smfq.load(*batch_days(True, True, True, False, False))
    assert found(smfq, "--from", "2025-03-06", "--to", "2025-03-07") == []
    rows = found(smfq, "--from", "2025-03-07", "--rule", "queue-backlog")
    assert cut(rows, "object", "began") == [("NIGHT.Q", "2025-03-07 23:00:00")]


@pytest.mark.parametrize("last, count", [(500, 0), (20000, 1)])
def test_a_batch_queue_is_held_to_the_weeks_other_runs_and_not_to_its_own(smfq, last, count):
    smfq.load(*batch_days(*[True] * 6, gains=[500, 500, 50, 50, 50, last]))
    assert len(found(smfq, "--from", "2025-03-09", "--rule", "queue-backlog")) == count


@pytest.mark.parametrize(
    "first, later, reason, advice",
    [
        ({"SELECT_COUNT": 1}, {}, "selector", "cost of a selector"),
        ({}, {"GET_DEST_SPECIFIC_COUNT": 400}, "scanned", "already match"),
    ],
)
def test_a_selector_is_carried_forward_from_the_first_record(smfq, first, later, reason, advice):
    queue = {"BASE_NAME": "APP.Q", "CF_STRUCTURE": "APP1", "INDEX": "CorrelId"}
    gets = {"GET_COUNT": 400, "TOTAL_VALID_GETS": 400, "CFCOUNT_GET_READLIST": 8000}
    smfq.load(
        task(NOON - timedelta(days=9), [queue | first | {"OPEN_COUNT": 1}], correlator="A1" * 16),
        task(NOON, [queue | gets | later], correlator="A1" * 16),
    )
    (finding,) = found(smfq, "--from", "2025-03-04", "--rule", "readlist-scrolling")
    assert advice in finding["advice"]
    assert ("selector" in finding["evidence"] + finding["advice"]) == (reason == "selector")
    assert cut(smfq.report("index-candidates", "--from", "2025-03-04"), "reason") == [(reason,)]


@pytest.mark.parametrize("recorded, is_told", [(2000, True), (8000, False)])
def test_a_report_on_task_records_says_that_they_are_partial(smfq, recorded, is_told):
    queue = {"BASE_NAME": "APP.Q", "PUT_COUNT": recorded, "TOTAL_VALID_PUTS": recorded}
    smfq.load(interval(NOON, QMST={"PUT": 8000}), task(NOON, [queue], wtas=lasting(1800)))
    assert ("cover 25% of the 8,000" in smfq.run("report", "queue-summary").stderr) == is_told
    assert "cover" not in smfq.run("report", "api-volume").stderr


def test_copies_of_the_rules_give_the_same_answer(sample):
    options = ["check", "--baseline", "2025-03-03"]
    copied = sample.run(*options, "--rule-dir", ROOT / "queries" / "rules", code=4)
    original = sample.run(*options, code=4)
    assert (copied.stdout, copied.stderr) == (original.stdout, original.stderr)


def test_a_typed_limit_is_judged_like_a_recorded_one(smfq):
    smfq.run(
        "load", "--limits", smfq.write("l.csv", "resource,object,limit\nqueue depth,APP.*,5000\n")
    )
    status = {"RECORD": "FULL", "INPUT_HANDLES": 1, "QUEUE_DEPTH_HIGH_WATER": 4500}
    smfq.load(interval(NOON, QQST=[status | {"QUEUE": name} for name in ("APP.Q", "OTHER.Q")]))
    (finding,) = found(smfq)
    assert (finding["rule"], finding["object"]) == ("near-limit", "APP.Q")
    assert "90% of the limit of 5,000" in finding["evidence"]
