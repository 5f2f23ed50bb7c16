"""The reports on applications, against arithmetic on built records."""

from datetime import datetime, timedelta

import pytest
from figures import assert_has, assert_row, cut
from records import batch, cics, interval, overflow, task
from workload import SOON_AFTER_T1, T1, T3, A, B, gets, private, puts, shared


def test_consumers_show_a_second_server_on_another_member(smfq):
    work = {
        "GET_BROWSE_ANY_COUNT": 1,
        "GET_BROWSE_SPECIFIC_COUNT": 2,
        "TOTAL_BYTES_GET": 700,
        "GET_CT_US": 80,
    }
    smfq.load(
        task(T1, [shared(**gets(50, 45), **work), private("OWN", **gets(2, 2))], cics("PAY1"), **A),
        task(SOON_AFTER_T1, [shared(**gets(50, 45), **work)], cics("PAY1"), **A),
        task("2025-03-04 10:12:00", [shared(**puts(9))], cics("PAY1"), **A),
        task(T3, [shared(**gets(10, 10)), private("OWN", **gets(1, 1))], batch("THIEF"), **B),
    )
    owner, *rest = smfq.report("consumers")
    assert_row(
        owner,
        queue="Q",
        application="PAY1",
        appl_type="CICS",
        valid_gets=90,
        get_share_pct=90,
        gets=100,
        valid_pct=90,
        browses=6,
        get_bytes=1400,
        get_cpu_us=160,
        first_seen=T1,
        last_seen=SOON_AFTER_T1,
    )
    assert cut(rest, "queue", "application", "get_share_pct") == [
        ("Q", "THIEF", 10),
        ("OWN", "PAY1", 100),
        ("OWN", "THIEF", 100),
    ]


@pytest.fixture
def costs(smfq):
    """A task with three queues, one in an overflow record, and two tasks with none."""
    work = {
        "COMMIT_COUNT": 4,
        "COMMIT_CT_US": 70,
        "PREPARE_CT_US": 30,
        "BACKOUT_CT_US": 20,
        "OTHER_MQI_CT_US": 3,
        "TASK_ENDED": 1,
    }
    request = private("IN", **gets(12, 10), GET_CT_US=300, OPEN_CT_US=30, CLOSE_CT_US=10)
    reply = shared("OUT", **puts(10), PUT_CT_US=200, PUT1_CT_US=50)
    extra = private("EXTRA", 5, 6, INQ_CT_US=40, SET_CT_US=30, CALLBACK_CT_US=10)
    subscribing = {
        "SUBSCRIBE_CT_US": 100,
        "SUBREQ_CT_US": 60,
        "MQCTL_CT_US": 30,
        "MQSTAT_CT_US": 10,
    }
    who = cics("PAY1") | {"MVS_USERID": "CICSUSR"}
    smfq.load(
        overflow(T1, "AB" * 16, [extra], who),
        task(T1, [request, reply], who, work, "AB" * 16),
        task(SOON_AFTER_T1, [], who | {"CONNECTION_NAME": "CICSB"}, {"OTHER_MQI_CT_US": 7}),
        task(T3, [], batch("IDLE"), subscribing),
    )
    return smfq


def test_application_cost_counts_each_task_once_and_keeps_those_with_no_queue(costs):
    paying, idle = costs.report("application-cost")
    assert_row(
        paying,
        application="PAY1",
        appl_type="CICS",
        connection_name="*",
        user_id="CICSUSR",
        cpu_us=800,
        cpu_share_pct=80,
        get_cpu_us=300,
        put_cpu_us=250,
        open_cpu_us=40,
        commit_cpu_us=120,
        other_cpu_us=90,
        messages=20,
        cpu_per_message_us=40,
        valid_puts=10,
        gets=12,
        valid_gets=10,
        commits=4,
        ended_tasks=1,
        ended_tasks_per_message=0.05,
        cpu_per_commit_us=30,
        mean_backout_us=None,
        mean_queueless_us=None,
    )
    assert_has(
        idle, application="IDLE", connection_name="IDLE", cpu_us=200, cpu_per_message_us=None
    )


@pytest.mark.parametrize(
    "filters, queue_cpu",
    [
        (["--queue", "in"], 340),
        (["--queue", "IN", "--queue", "OUT"], 590),
        (["--structure", "APP1"], 250),
        (["--pool", "1", "--application", "PAY*"], 340),
        (["--pageset", "6", "--from", T1], 80),
    ],
)
def test_filters_on_queues_lead_to_their_applications(costs, filters, queue_cpu):
    rows = costs.report("application-cost", *filters)
    assert cut(rows, "application", "cpu_us", "commits") == [("PAY1", queue_cpu + 123, 4)]
    assert cut(costs.report("commits", *filters), "application", "commits") == [("PAY1", 4)]


def test_commits(smfq):
    work = {
        "COMMIT_COUNT": 9,
        "COMMIT_ET_US": 4500,
        "BACKOUT_COUNT": 1,
        "BACKOUT_ET_US": 70,
        "JOURNAL_WRITE_BYTES": 8000,
        "JOURNAL_FORCED_WRITE_COUNT": 15,
        "JOURNAL_FORCED_WRITE_ET_US": 6000,
    }
    taken = private("IN", **gets(30, 20), GET_PERSISTENT_COUNT=12, GET_LOGFORCE_COUNT=3)
    sent = private(
        "OUT",
        **puts(16),
        PUT_PERSISTENT_COUNT=8,
        PUT1_PERSISTENT_COUNT=4,
        PUT_LOGFORCE_COUNT=2,
        PUT1_LOGFORCE_COUNT=1,
    )
    smfq.load(
        task(T1, [taken, sent], batch("JOB"), work, "AB" * 16),
        task(T3, [taken, sent], batch("JOB"), work | {"TASK_ENDED": 1}, "AB" * 16),
        task(T3, [private(**puts(1))], batch("NOSYNC")),
    )
    (row,) = smfq.report("commits")
    assert_row(
        row,
        application="JOB",
        commits=18,
        commit_us=9000,
        mean_commit_us=500,
        messages=72,
        messages_per_commit=4,
        backouts=2,
        backout_pct=10,
        ended_tasks=1,
        backout_us=140,
        logged_bytes=16000,
        log_forces=30,
        log_force_us=12000,
        persistent_messages=48,
        message_forces=12,
        forces_per_message=0.25,
        routine_backouts=0,
        prepares=0,
        mean_prepare_us=None,
    )


def waiting(latch, waits, wait_us, longest_us, interval_us=None):
    start = datetime(2025, 3, 4, 9, 59, 59, 999900)
    fields = {
        f"LATCH_WAIT_COUNT_{latch}": waits,
        f"LATCH_WAIT_TIME_{latch}_US": wait_us,
        f"LONGEST_LATCH_{latch}_US": longest_us,
    }
    if interval_us:
        fields["WTAS_INTERVAL_START_DATE"] = start
        fields["WTAS_INTERVAL_END_DATE"] = start + timedelta(microseconds=interval_us)
    return task(T1, [private("Q1"), private("Q2")], batch("JOB"), fields)


def test_latches_keep_impossible_times_out_of_the_sums(smfq):
    day = 86400 * 10**6
    smfq.load(
        waiting(11, 3, 300, 200, interval_us=300),
        waiting(11, 7, 700, 150),
        waiting(11, 100, 301, 301, interval_us=300),
        waiting(11, 2000, day + 1, 20),
        waiting(11, 30000, 2 * day, 20, interval_us=3 * day),
        waiting(32, 1, 5, 5),
    )
    first, second = smfq.report("latches")
    assert_row(
        first,
        latch_class=11,
        guards="queue access",
        application="JOB",
        waits=10,
        wait_us=1000,
        mean_wait_us=100,
        max_wait_us=200,
        suspect_waits=32100,
    )
    assert_has(second, latch_class=32, guards="storage", wait_us=5, suspect_waits=0)


def test_churn_tells_a_task_per_message_from_a_long_task(smfq):
    brief = {**gets(1, 1), "OPEN_COUNT": 1, "OPEN_CT_US": 50, "CLOSE_CT_US": 25, "GET_CT_US": 25}
    put1s = {"PUT1_COUNT": 10, "TOTAL_VALID_PUTS": 10}
    smfq.load(
        *(task(T1, [private(f"DYN.{n}", **brief)], cics("EACH")) for n in range(4)),
        task(T1, [private(**gets(1, 1), OPEN_COUNT=1)], batch("LONG"), correlator="AB" * 16),
        task(T3, [private(**gets(1, 1))], batch("LONG"), correlator="AB" * 16),
        task(T3, [private(**put1s), private("HELD", **puts(1))], batch("PUT1S")),
    )
    each, *rest = smfq.report("churn", "--fold", "DYN.")
    assert_row(
        each,
        application="EACH",
        queue="DYN.*",
        messages=4,
        opens=4,
        put1s=0,
        opens_per_message=1,
        tasks=4,
        tasks_per_message=1,
        open_cpu_us=300,
        open_cpu_pct=75,
    )
    assert cut(rest, "application", "opens_per_message", "tasks") == [
        ("PUT1S", 1, 1),
        ("LONG", 0.5, 1),
    ]


def test_chargeback(smfq):
    bands = ["0TO99", "100TO999", "1000TO9999", "10000"]
    calls = {f"PUTS_LEN_{band}": n for band, n in zip(bands, [1, 2, 3, 4])}
    calls |= {f"GETS_LEN_{band}": n for band, n in zip(bands, [5, 6, 7, 22])}
    job = {"CONNECTION_NAME": "JOB", "APPLICATION_TYPE": "TSO", "AUTHORISATION_ID": "ANN"}
    smfq.load(
        interval(T1, QMAC=job | calls | {"CPU_TIME_US": 1000}),
        interval(SOON_AFTER_T1, QMAC=job | calls | {"CPU_TIME_US": 500}),
        interval(SOON_AFTER_T1, QMAC={"CONNECTION_NAME": "OTHER", "CPU_TIME_US": 500}),
    )
    assert_row(
        smfq.report("chargeback")[0],
        connection_name="JOB",
        appl_type="TSO",
        user_id="ANN",
        cpu_us=1500,
        cpu_share_pct=75,
        records=2,
        puts=20,
        gets=80,
        cpu_per_call_us=15,
        tiny_puts=2,
        small_puts=4,
        medium_puts=6,
        large_puts=8,
        tiny_gets=10,
        small_gets=12,
        medium_gets=14,
        large_gets=44,
    )
