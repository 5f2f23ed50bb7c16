"""What one task spends, against arithmetic on built records."""

from figures import cut
from records import batch, cics, task
from workload import T1, T3


def test_means_by_verb_and_percentiles_of_a_hundred_tasks(smfq):
    """The nth task's two gets take 100n µs, and the rest of it 1,070 µs."""
    calls = {"BASE_NAME": "IN", "GET_COUNT": 2, "GET_CT_US": 30}
    calls |= {"PUT1_COUNT": 1, "PUT1_CT_US": 25, "PUT1_ET_US": 45}
    calls |= {"OPEN_COUNT": 1, "OPEN_CT_US": 8, "OPEN_ET_US": 20, "CLOSE_ET_US": 5}
    commit = {"COMMIT_COUNT": 1, "COMMIT_CT_US": 10, "COMMIT_ET_US": 600, "PREPARE_ET_US": 400}
    smfq.load(
        *(task(T1, [calls | {"GET_ET_US": 100 * n}], cics("ORD1"), commit) for n in range(1, 101))
    )
    (row,) = smfq.report("transactions")
    expected = dict(
        application="ORD1",
        tasks=100,
        calls_per_task=5,
        cpu_per_task_us=73,
        wait_per_task_us=5050 + 1070 - 73,
        median_us=6070,
        p95_us=10570,
        p99_us=10970,
        gets_per_task=2,
        get_wait_per_task_us=5020,
        put_cpu_per_task_us=25,
        put_wait_per_task_us=20,
        open_wait_per_task_us=17,
        commit_wait_per_task_us=990,
    )
    assert {name: row[name] for name in expected} == expected


def test_the_records_of_a_long_task_are_one_task(smfq):
    calls = [{"BASE_NAME": "IN", "GET_COUNT": 3, "GET_ET_US": 500}]
    smfq.load(*(task(when, calls, batch("SERVER"), correlator="AB" * 16) for when in (T1, T3)))
    assert cut(smfq.report("transactions"), "tasks", "gets_per_task", "median_us") == [(1, 6, 1000)]
