"""Cases for the rules on what applications do."""

from records import batch, channel, task

from .building import CALL, NOON, SECOND, after_baseline, gets, lasting, puts, together, use


def work(**fields):
    return lambda qmgr: task(NOON, wtid=batch("JOBA"), wtas=CALL | fields, qmgr=qmgr)


def connections(count, commits, backouts):
    ended = {"COMMIT_COUNT": commits, "BACKOUT_COUNT": backouts, "TASK_ENDED": 1}
    client = channel("APP", "host")
    return lambda qmgr: "".join(
        task(NOON, wtid=client, wtas=CALL | ended, qmgr=qmgr) for _ in range(count)
    )


def latch(wait_us, **fields):
    waits = {"LATCH_WAIT_TIME_11_US": wait_us, "LATCH_WAIT_COUNT_11": 1}
    return work(MAX_LATCH_WAIT_TIME_US=wait_us, MAX_LATCH_WAIT_ID=11, **waits, **fields)


def repeated_latch(total_us):
    waits = {"LATCH_WAIT_TIME_11_US": total_us, "LATCH_WAIT_COUNT_11": 2}
    return work(MAX_LATCH_WAIT_TIME_US=SECOND, MAX_LATCH_WAIT_ID=11, **waits)


def forced(messages, forces, **fields):
    return use(
        PUT_PERSISTENT_COUNT=messages, PUT_LOGFORCE_COUNT=forces, PUT_COUNT=messages, **fields
    )


CLUSTER = "SYSTEM.CLUSTER.TRANSMIT.QUEUE"

CASES = {
    "backouts": [
        (work(COMMIT_COUNT=949, BACKOUT_COUNT=51), "warning"),
        (work(COMMIT_COUNT=950, BACKOUT_COUNT=50), None),
        (work(COMMIT_COUNT=499, BACKOUT_COUNT=500), None),
        # How healthy clients end in the real dumps.
        (together(connections(250, 1, 1), connections(250, 0, 2)), None),
        (together(work(BACKOUT_COUNT=1000), work(COMMIT_COUNT=-5000)), "warning"),
        (connections(1, 949, 53), "warning"),
        (connections(1, 950, 52), None),
        (work(COMMIT_COUNT=949, BACKOUT_COUNT=51, TASK_ENDED=1), "warning"),
        (work(COMMIT_COUNT=9, BACKOUT_COUNT=1, BACKOUT_ET_US=SECOND), "warning"),
        (work(COMMIT_COUNT=9, BACKOUT_COUNT=1, BACKOUT_ET_US=SECOND - 1), None),
    ],
    "latch-waits": [
        (latch(5001), "note"),
        (latch(5000), None),
        (repeated_latch(70), None),
        (latch(61 * SECOND, **lasting(60)), "note"),
        (latch(62 * SECOND, **lasting(60)), None),
        (latch(3601 * SECOND), None),
        (together(latch(5001), latch(3601 * SECOND)), "note"),
    ],
    "impossible-latch-waits": [
        (latch(3601 * SECOND), "suspect"),
        (latch(3600 * SECOND), None),
        (latch(62 * SECOND, **lasting(60)), "suspect"),
        (latch(61 * SECOND, **lasting(60)), None),
    ],
    "outside-syncpoint": [
        (forced(1000, 901), "warning"),
        (forced(1000, 900), None),
        (forced(999, 999), None),
        (forced(80, 80, PUT_LOGFORCE_ET_US=SECOND), "warning"),
        (forced(80, 80, PUT_LOGFORCE_ET_US=SECOND - 1), None),
        (forced(1000, 901, BASE_NAME=CLUSTER), "warning"),
        (forced(1000, 901, BASE_NAME="SYSTEM.CHANNEL.SYNCQ"), None),
    ],
    "connection-churn": [
        (puts(1000, OPEN_COUNT=501), "note"),
        (puts(1000, OPEN_COUNT=500), None),
        (puts(999, OPEN_COUNT=999), None),
        (together(*[use(PUT1_COUNT=2, TOTAL_VALID_PUTS=2)] * 499, *[puts(1)] * 2), "note"),
        (together(*[puts(1)] * 1000), None),  # Long tasks, which had the queue open already.
        (puts(10, OPEN_COUNT=10, OPEN_CT_US=60_000, CLOSE_CT_US=40_000), "note"),
        (puts(10, OPEN_COUNT=10, OPEN_CT_US=99_999), None),
        (puts(1000, OPEN_COUNT=501, BASE_NAME=CLUSTER), "note"),
    ],
    "new-consumer": [
        (after_baseline(gets(1, 1, job="THIEF")), "warning"),
        (after_baseline(gets(1, 0, job="THIEF")), None),
        (after_baseline(gets(1, 1, job="THIEF", GET_BROWSE_ANY_COUNT=1)), None),
        (after_baseline(gets(1, 1)), None),
        (after_baseline(gets(1, 1, job="THIEF", BASE_NAME="AMQ.DYNAMIC")), None),
    ],
    "impossible-commits": [
        (work(COMMIT_COUNT=-1), "suspect"),
        (work(BACKOUT_COUNT=-1), "suspect"),
        (work(), None),
    ],
}
