"""Each scenario of the sample could have happened: its records agree with each other."""

import math
from collections import defaultdict

import pytest
from conftest import Smfq

SCENARIOS = "healthy full-buffer-pool slow-log stuck-channel poison-message stray-consumer growth"
CALLS_OF_QUEUES = ["OPEN", "CLOSE", "GET", "PUT"]
CALLS_OF_TASKS = ["OTHER_MQI", "COMMIT", "BACKOUT", "PREPARE"]


@pytest.fixture(
    scope="module",
    params=[
        ("selector", "25M"),
        ("selector", "1M"),
        *((name, "12M") for name in SCENARIOS.split()),
    ],
    ids="-".join,
)
def site(request, tmp_path_factory):
    program = Smfq(tmp_path_factory.mktemp("site"))
    scenario, size = request.param
    program.run("sample", "--scenario", scenario, "--size", size, "--seed", 8, "-o", "site.smf")
    program.run("load", "site.smf")
    return program


def minute(table):
    return f"{table}.DATE || ' ' || substr({table}.TIME, 1, 5)"


def histories(site):
    """For each queue, its intervals in order. A shared queue's members are added up."""
    found = defaultdict(list)
    for queue, owner, *figures in site.sql(
        "SELECT QUEUE, iif(QUEUE_DISP = 'SHARED', '', QMGR), sum(PUT),"
        " sum(GET - ROLLBACK_GET + EXPIRED), min(CURRENT_DEPTH), max(CURRENT_DEPTH),"
        " max(QUEUE_DEPTH_HIGH_WATER), max(MAX_AGE), max(INTERVAL_US) / 1e6"
        f" FROM QQST GROUP BY 1, 2, {minute('QQST')} ORDER BY {minute('QQST')}"
    ):
        found[queue, owner].append(figures)
    assert len(found) >= 7
    return found


def test_depth_is_what_was_put_and_not_taken(site):
    for queue, intervals in histories(site).items():
        before = 0
        for puts, taken, least, depth, high_water, _, _ in intervals:
            assert least == depth == before + puts - taken, queue
            assert max(before, depth) <= high_water <= before + puts, queue
            before = depth


def test_the_oldest_message_is_as_old_as_the_depth_needs(site):
    for queue, intervals in histories(site).items():
        for number, (_, _, _, depth, _, age, seconds) in enumerate(intervals, 1):
            since = number - math.ceil(age / seconds)
            assert since >= 0 and (depth > 0) == (age > 0), queue
            assert depth <= sum(puts for puts, *_ in intervals[since:number]), queue


def spent(kind):
    """Each task record's CPU (CT) or elapsed (ET) time in MQ calls."""
    queues = " + ".join(f"{call}_{kind}_US" for call in CALLS_OF_QUEUES)
    own = " + ".join(f"{call}_{kind}_US" for call in CALLS_OF_TASKS)
    return (
        f"SELECT TASK_ID, sum(us) AS us FROM (SELECT TASK_ID, {queues} AS us FROM WQ"
        f" UNION ALL SELECT TASK_ID, {own} FROM WTAS) GROUP BY 1"
    )


def test_a_task_has_time_for_its_calls(site):
    rows = site.sql(
        "SELECT cpu.us, elapsed.us, 86400e6 * (julianday(WTAS_INTERVAL_END_DATE || ' ' ||"
        " replace(WTAS_INTERVAL_END_TIME, ',', '.')) - julianday(WTAS_INTERVAL_START_DATE || ' ' ||"
        " replace(WTAS_INTERVAL_START_TIME, ',', '.')))"
        f" FROM WTAS JOIN ({spent('CT')}) AS cpu USING (TASK_ID)"
        f" JOIN ({spent('ET')}) AS elapsed USING (TASK_ID)"
    )
    assert rows and all(cpu <= elapsed <= lifetime for cpu, elapsed, lifetime in rows)


@pytest.mark.parametrize("kind, column", [("CT", "CPU"), ("ET", "ELAPSED")])
def test_the_adapters_show_the_time_of_the_channels_calls(site, kind, column):
    channels = site.sql(
        f"SELECT QMGR, {minute('WTID')}, sum(us) FROM WTID JOIN ({spent(kind)}) USING (TASK_ID)"
        " WHERE CHANNEL_NAME <> '' GROUP BY 1, 2"
    )
    adapters = site.sql(
        f"SELECT QMGR, {minute('QCTADP')}, sum(TASK_{column}_TIME_US),"
        " max(TASK_ELAPSED_TIME_US - INTERVAL_US) FROM QCTADP GROUP BY 1, 2"
    )
    assert channels and [row[:2] for row in channels] == [row[:2] for row in adapters]
    for (*place, calls_us), (*_, adapters_us, overtime_us) in zip(channels, adapters):
        assert calls_us <= adapters_us <= 1.15 * calls_us and overtime_us < 0, place


def test_tasks_see_the_depth_that_statistics_report(site):
    seen = site.sql("SELECT BASE_NAME, max(MAX_DEPTH) FROM WQ GROUP BY 1")
    reported = dict(site.sql("SELECT QUEUE, max(QUEUE_DEPTH_HIGH_WATER) FROM QQST GROUP BY 1"))
    assert dict(seen) == pytest.approx(reported, rel=0.05)
