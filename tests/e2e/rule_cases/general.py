"""Cases for the general rules, which judge the model's measures by kind."""

from datetime import timedelta

from records import batch, interval, task

from .building import NOON, SECOND, lasting, series, stats, use

MB = 1 << 20


def failing(failed):
    return use(PUT_COUNT=1000, TOTAL_VALID_PUTS=1000 - failed)


def region(used_mb):
    return {"REGION_31_SIZE": 1000 * MB, "USER_31_ALLOC": used_mb * MB}


def climbing(step_mb, last_mb):
    def records(qmgr):
        return "".join(
            interval(NOON - timedelta(days=day), qmgr=qmgr, secs=86400, QSST={}, QSRS=region(used))
            for day, used in ((day, last_mb - day * step_mb) for day in range(11, -1, -1))
        )

    return records


def reads(*each_us):
    pages = {"PAGESET": 5, "TOTAL_PAGES": 900, "UNUSED_PAGES": 800, "PAGES_READ_IO": 1000}
    return series("QIS1", [pages | {"PAGES_READ_IO_TIME_US": 1000 * us} for us in each_us])


def costing(cpu_us, size=100):
    spent = {"PUT_CT_US": 1000 * cpu_us, "PUT_ET_US": 1000 * cpu_us}
    return use(PUT_COUNT=1000, TOTAL_VALID_PUTS=1000, TOTAL_BYTES_PUT=1000 * size, **spent)


def waiting(secs):
    """Each commit is quick enough for the rule slow."""
    work = {"COMMIT_COUNT": 5000, "COMMIT_ET_US": secs * SECOND} | lasting(600)
    return lambda qmgr: task(NOON, wtid=batch("JOBA"), wtas=work, qmgr=qmgr)


CASES = {
    "failing-calls": [
        (failing(11), "warning"),
        (failing(500), "critical"),
        (failing(10), None),
        (use(BASE_NAME="SYSTEM.ADMIN.PERFM.EVENT", PUT_COUNT=80, TOTAL_VALID_PUTS=0), "critical"),
    ],
    "near-limit": [
        (stats("QSRS", region(801)), "warning"),
        (stats("QSRS", region(900)), "critical"),
        (stats("QSRS", region(800)), None),
    ],
    "running-out": [
        (climbing(30, 700), "warning", []),
        (climbing(60, 880), "critical", []),
        (climbing(2, 700), None, []),
    ],
    "slow": [
        (reads(20_001), "warning"),
        (reads(20_000), None),
        (reads(800, 800, 800, 4001), "warning"),
        (reads(800, 800, 800, 4000), None),
        (reads(100, 100, 100, 2900), None),
    ],
    "costly": [(costing(1001), "warning"), (costing(1000), None), (costing(5000, size=MB), None)],
    "unexplained-wait": [(waiting(60), "warning"), (waiting(59), None)],
}
