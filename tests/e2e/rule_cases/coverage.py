"""Cases for restarts, and for task records that lack work."""

from datetime import timedelta

from records import interval

from .building import NOON, stats, together, use


def starts(*minutes, reads=900, secs=1):
    """A whole interval that ends at noon, and others that end so many minutes later."""
    return lambda qmgr: interval(NOON, QJST={}, qmgr=qmgr) + "".join(
        interval(NOON + timedelta(minutes=minute), QJST=log, qmgr=qmgr, secs=secs)
        for minute in minutes
        for log in [{"LOG_READ_ACTIVE_LOG": reads}]
    )


def counted(statistics, accounting, call="PUT"):
    """The task's record covers the same ten minutes as the statistics."""
    own = {f"{call}_COUNT": accounting, f"TOTAL_VALID_{call}S": accounting}
    return together(stats("QMST", {call: statistics}, secs=600), use(**own))


CASES = {
    "restart": [
        (starts(2), "note"),
        (starts(40, secs=1800), "note"),
        (starts(2, 9, 61), "warning"),
        (starts(2, 9, 63), "note"),
        (starts(90, secs=1800, reads=0), None),
        (starts(30, secs=1800), None),
    ],
    "partial-accounting": [
        (counted(10_000, 7_999), "warning"),
        (counted(10_000, 8_000), None),
        (counted(1_000, 1), None),
        (counted(100_000, 39_999, "GET"), "warning"),
        (counted(100_000, 50_000, "GET"), None),
    ],
}
