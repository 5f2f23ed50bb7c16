"""Where the time inside MQ goes, for applications and for single tasks."""

from datetime import datetime

import pytest
from figures import assert_has, assert_row, cut
from records import batch, cics, overflow, task
from workload import T1, T3, A, cf, gets, private, puts, shared

PARTS = "cpu log_force pageset smds db2 latch cf other_suspend unexplained".split()
CORRELATOR = "AB" * 16
HALF_AN_HOUR = {
    "WTAS_INTERVAL_START_DATE": datetime(2025, 3, 4, 9, 40),
    "WTAS_INTERVAL_END_DATE": datetime(2025, 3, 4, 10, 10),
}


def parts(row):
    return {part: row[f"{part}_us"] for part in PARTS if row[f"{part}_us"]}


@pytest.fixture
def waits(smfq):
    """One task that waits for everything, with a queue in an overflow record, and a quick one."""
    request = shared(
        "IN",
        **gets(10, 10),
        **cf("GET_MOVE", 8, 150, 2, 300),
        GET_ET_US=3000,
        GET_CT_US=700,
        GET_SUSPEND_ET_US=1900,
    )
    reply = private("OUT", **puts(5), PUT_ET_US=2000, PUT_CT_US=200, PUT_PAGESET_ACCESS_ET_US=900)
    alias = {**private("OUT", PUT1_COUNT=1, PUT1_ET_US=1500), "OPEN_NAME": "OUT.ALIAS"}
    work = {
        **HALF_AN_HOUR,
        **cf("CMIT_DELETE", 4, 50),
        "COMMIT_COUNT": 4,
        "COMMIT_ET_US": 3500,
        "COMMIT_CT_US": 100,
        "JOURNAL_FORCED_WRITE_ET_US": 3000,
        "TASK_SUSPEND_TIME_US": 4100,
        "SMDS_IO_WAIT_TIME_US": 600,
        "DB2_ELAPSE_THREAD_US": 500,
        "LATCH_WAIT_COUNT_11": 1,
        "LATCH_WAIT_TIME_11_US": 40,
        "LATCH_WAIT_COUNT_30": 1,
        "LATCH_WAIT_TIME_30_US": 20,
        "CF_STE_ELAPSED_US": 450,
        "CF_STM_ELAPSED_US": 50,
    }
    who = {**cics("PAY1"), "MVS_USERID": "CLERK"}
    smfq.load(
        task(T1, [request, reply], who, work, CORRELATOR, **A),
        overflow(T1, CORRELATOR, [alias], who, **A),
        task(T3, [], batch("QUICK"), {"OTHER_MQI_ET_US": 9, "OTHER_MQI_CT_US": 9}, **A),
        task(T3, [], batch("IDLE"), **A),
    )
    return smfq


def test_the_parts_add_up_and_count_nothing_twice(waits):
    slow, quick = waits.report("elapsed-time")
    assert_row(
        slow,
        application="PAY1",
        elapsed_us=10000,
        cpu_us=1000,
        log_force_us=3000,
        pageset_us=900,
        smds_us=600,
        db2_us=500,
        latch_us=60,
        cf_us=500 - 200,
        other_suspend_us=6000 - 5360,
        unexplained_us=10000 - 1000 - 6000,
        calls=20,
        mean_call_us=500,
        cpu_pct=10,
        main_wait="log force",
        main_wait_pct=30,
        sync_cf_us=200,
    )
    assert sum(parts(slow).values()) == 10000
    assert (parts(quick), quick["main_wait"]) == ({"cpu": 9}, None)


def test_waits_outside_any_call_are_cut_off_at_the_elapsed_time(smfq):
    work = {"JOURNAL_FORCED_WRITE_ET_US": 70, "DB2_ELAPSE_THREAD_US": 500}
    work |= {"COMMIT_ET_US": 100, "COMMIT_CT_US": 10, "TASK_SUSPEND_TIME_US": 900}
    smfq.load(task(T1, [], batch("JOB"), work))
    assert parts(smfq.report("elapsed-time")[0]) == {"cpu": 10, "log_force": 70, "db2": 20}


def test_a_slow_task_has_its_identity_main_queue_and_main_wait(waits):
    slow, quick = waits.report("slowest-tasks")
    assert_row(
        slow,
        task_id=waits.sql("SELECT TASK_ID FROM WTID WHERE APPLICATION = 'PAY1'")[0][0],
        stamp=T1,
        application="PAY1",
        elapsed_us=10000,
        main_queue="OUT",
        main_wait="log force",
        cpu_us=1000,
        main_queue_us=2000 + 1500,
        main_wait_us=3000,
        calls=20,
        mean_call_us=500,
        messages=15,
        appl_type="CICS",
        connection_name="CICSA",
        user_id="CLERK",
        lpar="SYSA",
    )
    assert_has(quick, application="QUICK", elapsed_us=9, main_queue=None, main_wait=None)


def test_both_reports_name_each_kind_of_wait(smfq):
    kinds = {
        "log force": ({}, {"JOURNAL_FORCED_WRITE_ET_US": 60}),
        "page set": ({"GET_PAGESET_ET_US": 60}, {}),
        "SMDS": ({}, {"SMDS_IO_WAIT_TIME_US": 60}),
        "Db2": ({}, {"DB2_ELAPSE_THREAD_US": 60}),
        "latch": ({}, {"LATCH_WAIT_COUNT_12": 1, "LATCH_WAIT_TIME_12_US": 60}),
        "CF": ({}, {"CF_STM_ELAPSED_US": 60}),
        "other suspend": ({"GET_SUSPEND_ET_US": 60}, {}),
        "unexplained": (cf("GET_READLIST", 9, 60), {"CF_STM_ELAPSED_US": 60}),
    }
    smfq.load(
        *(
            task(T1, [shared(GET_ET_US=200, GET_CT_US=100, **queue)], batch(f"JOB{n}"), work)
            for n, (queue, work) in enumerate(kinds.values())
        )
    )
    expected = [(f"JOB{n}", kind) for n, kind in enumerate(kinds)]
    for name in ("elapsed-time", "slowest-tasks"):
        assert cut(smfq.report(name), "application", "main_wait") == expected


@pytest.mark.parametrize("dump", ["mq8-accounting", "mq8-channels", "mq10-mixed"])
def test_real_tasks_give_the_cpu_of_application_cost_and_parts_that_add_up(loaded, dump):
    program = loaded(dump)
    rows = program.report("elapsed-time")
    assert [sum(parts(row).values()) for row in rows] == [row["elapsed_us"] for row in rows]
    cpu = sum(row["cpu_us"] for row in program.report("application-cost"))
    cpu -= program.sql("SELECT total(MQCTL_CPU_US) FROM WTAS")[0][0]  # On an SRB, so in no call.
    for name in ("elapsed-time", "slowest-tasks"):
        assert sum(row["cpu_us"] for row in program.report(name)) == cpu > 0


def test_slowest_tasks_agree_with_the_model(waits):
    figures = "task_id, elapsed_us, main_wait, main_wait_us, calls, mean_call_us, messages"
    waits.write(
        "tasks.sql",
        f"SELECT {figures}, call_cpu_us AS cpu_us FROM work_figures"
        " WHERE elapsed_us > 0 ORDER BY elapsed_us DESC",
    )
    expected = waits.report("tasks.sql")
    assert len(expected) == 2
    rows = waits.report("slowest-tasks")
    assert [{name: row[name] for name in expected[0]} for row in rows] == expected
