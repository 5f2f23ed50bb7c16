"""Cases for the rules on queues and the gets from them."""

from datetime import timedelta


from .building import BASELINE, NOON, SECOND, after_baseline, gets, puts, series, stats, together

HOUR = timedelta(hours=1)


def scroll(readlists, moves, count=None, **fields):
    calls = {"CFCOUNT_GET_READLIST": readlists, "CFCOUNT_GET_MOVE": moves}
    return gets(count or moves, moves, CF_STRUCTURE="APP1", **calls, **fields)


def browse(readlists, count, **fields):
    return gets(count, count, CF_STRUCTURE="APP1", CFCOUNT_GET_READLIST=readlists, **fields)


def trend(builder, values, step=HOUR):
    return together(*(builder(value, NOON + i * step) for i, value in enumerate(values)))


def readlist_trend(values, **options):
    return trend(lambda readlists, when: scroll(readlists, 1000, when=when), values, **options)


def valid_trend(values):
    return trend(lambda valid, when: gets(1000, valid, when=when), values)


def specific(count, skipped, **fields):
    counts = {"GET_DEST_SPECIFIC_COUNT": count, "GET_MESSAGES_SKIPPED_COUNT": skipped}
    return gets(count, count, **{"INDEX": "None", **counts, **fields})


def depths(*levels, readers=1, name="APP.Q", **fields):
    queue = {"QUEUE": name, **fields} | ({"INPUT_HANDLES": readers} if readers else {})
    return series("QQST", [queue | {"CURRENT_DEPTH": n} for n in levels])


def filling(*levels):
    return trend(lambda depth, when: puts(3000, MAX_DEPTH=depth, when=when), levels)


def skipping(count, skipped, **fields):
    return gets(count, count, GET_MESSAGES_SKIPPED_COUNT=skipped, **fields)


def rereading(browsed, depth, **fields):
    return gets(browsed, browsed, GET_BROWSE_ANY_COUNT=browsed, MAX_DEPTH=depth, **fields)


def removing(count, **fields):
    return gets(count, count, job="SERVER", GET_VALID=count, GET_DEST_ANY_COUNT=count, **fields)


def browsed(count, **fields):
    return stats(
        "QQST", {"QUEUE": "APP.Q", "BROWSE": count, "QUEUE_DEPTH_HIGH_WATER": 1000, **fields}
    )


def queued(longest_us, total_us):
    return gets(2, 2, MAX_TIME_ON_QUEUE_US=longest_us, TOTAL_TIME_ON_QUEUE_US=total_us)


def expiring(count, **fields):
    return gets(9, 9, GET_MESSAGES_EXPIRED_COUNT=count, **fields)


CLUSTER = {"BASE_NAME": "SYSTEM.CLUSTER.TRANSMIT.QUEUE"}
SYSTEM = {"BASE_NAME": "SYSTEM.CHANNEL.SYNCQ"}
DAY = 86_400 * SECOND

CASES = {
    "readlist-scrolling": [
        (scroll(100_001, 1000), "critical"),
        (scroll(100_000, 1000), "warning"),
        (scroll(3001, 1000), "warning"),
        (scroll(3000, 1000), None),
        (scroll(5000, 0, count=10), "critical"),
        (scroll(999, 1), None),
        (scroll(50_000, 100, count=50_000), None),  # Polling: one READLIST for each empty get.
        (browse(3000, 1000), None),
        (browse(3001, 1000), "warning"),
        (scroll(999, 10, GET_CT_US=100_000), "warning"),
        (scroll(999, 10, GET_ET_US=SECOND), "warning"),
        (scroll(999, 10, GET_CT_US=99_999, GET_ET_US=SECOND - 1), None),
    ],
    "readlist-nearing": [
        (scroll(3000, 1000), "warning"),
        (scroll(2401, 1000), "warning"),
        (scroll(2400, 1000), None),
        (browse(2401, 1000), "warning"),
        (together(scroll(2900, 1000, when=BASELINE), scroll(3001, 1000)), None),
        (scroll(290, 100, GET_CT_US=100_000), "warning"),
        (scroll(290, 100, GET_CT_US=99_999), None),
    ],
    "few-valid-gets": [
        (gets(1000, 9), "critical"),
        (gets(1000, 10), "warning"),
        (gets(1000, 199), "warning"),
        (gets(1000, 200), None),
        (gets(999, 0), None),
        (gets(5000, 0, BASE_NAME="SYSTEM.CLUSTER.COMMAND.QUEUE"), None),
        (gets(10, 0, GET_CT_US=100_000), "warning"),
        (gets(10, 0, GET_CT_US=99_999), None),
        (gets(9, 0, GET_CT_US=SECOND), None),
        (gets(5000, 0, GET_CT_US=5 * SECOND, **SYSTEM), "critical"),
        (gets(5000, 0, GET_CT_US=5 * SECOND - 1, **SYSTEM), None),
        (gets(2000, 1000), None),  # A server that waits.
        (together(gets(1000, 100), gets(5, -7000)), "warning"),
    ],
    "valid-gets-nearing": [
        (gets(1000, 200), "warning"),
        (gets(1000, 249), "warning"),
        (gets(1000, 250), None),
        (gets(1000, 199), None),
        (gets(100, 22, GET_CT_US=100_000), "warning"),
        (gets(100, 22, GET_CT_US=99_999), None),
    ],
    "worsening-gets": [
        # At 0.1 an hour, 2.41 is 5.9 hours from the limit of 3 and 2.39 is 6.1.
        (readlist_trend(range(1910, 2411, 100)), "warning"),
        (readlist_trend(range(1890, 2391, 100)), None),
        (readlist_trend(range(1910, 2411, 100), step=timedelta(days=1)), "warning"),
        (readlist_trend(range(2010, 2411, 100)), None),
        (readlist_trend([1300, 2400, 1400, 2500, 1500, 2900]), None),
        (readlist_trend(range(2900, 2399, -100)), None),
        (trend(lambda n, when: browse(n, 1000, when=when), range(1910, 2411, 100)), "warning"),
        (valid_trend(range(740, 489, -50)), "warning"),
        (valid_trend(range(760, 509, -50)), None),
        (valid_trend(range(950, 499, -90)), None),  # A server that waits, as the evening comes on.
        (
            trend(lambda n, when: gets(100, n, when=when, GET_CT_US=100_000), range(70, 44, -5)),
            "warning",
        ),
        (trend(lambda n, when: gets(100, n, when=when, GET_CT_US=99_999), range(70, 44, -5)), None),
    ],
    "unindexed-gets": [
        (specific(1000, 10_001), "warning"),
        (specific(1000, 10_000), "note"),
        (specific(1000, 0, CF_STRUCTURE="APP1"), "warning"),
        (specific(9, 990), None),
        (specific(1000, 99_000, INDEX="MsgId"), None),
        (specific(40, 0, GET_CT_US=100_000), "warning"),
        (specific(40, 0, GET_CT_US=99_999), None),
        (specific(200, 0, GET_CT_US=100_000), "note"),
        (specific(5, 900, GET_ET_US=SECOND), "warning"),
        (together(specific(40, 0, GET_CT_US=100_000), removing(9000, INDEX="None")), "warning"),
        (specific(1000, 10_001, **SYSTEM), "warning"),
        (specific(1000, 10_000, **SYSTEM), None),
    ],
    "expired-messages": [
        (together(puts(1000), gets(9, 9, GET_MESSAGES_EXPIRED_COUNT=11)), "warning"),
        (together(puts(1000), gets(9, 9, GET_MESSAGES_EXPIRED_COUNT=10)), None),
        (together(puts(999), gets(9, 9, GET_MESSAGES_EXPIRED_COUNT=500)), None),
        (stats("QQST", {"QUEUE": "APP.Q", "PUT": 1000, "EXPIRED": 11}), "warning"),
        (stats("QQST", {"QUEUE": "APP.Q", "PUT": 1000, "EXPIRED": 10}), None),
        (expiring(10, GET_CT_US=100_000), "warning"),
        (expiring(10, GET_CT_US=99_999), None),
        (expiring(1000, **CLUSTER), "warning"),
        (expiring(1000, **SYSTEM), None),
    ],
    "queue-backlog": [
        (depths(0, 40, 80, 100), "warning"),
        (depths(0, 40, 80, 99), None),
        (depths(400, 500, 600), None),
        (depths(400, 500, 500, 600, 700), None),
        (depths(100, readers=0), "warning"),
        (depths(100, readers=0, length=120), "warning"),  # A release that counts no gets.
        (depths(100, readers=None, length=84), None),  # One that counts no handles either.
        (depths(1, readers=0), "note"),
        (depths(0, readers=0), None),
        (depths(900, readers=0, name="SYSTEM.ADMIN.QMGR.EVENT"), None),
        (depths(0, 40, 80, 100, name="SYSTEM.CLUSTER.TRANSMIT.QUEUE"), "warning"),
        (depths(0, 40, 80, 100, name="SYSTEM.CLUSTER.COMMAND.QUEUE"), "warning"),
        (depths(0, 40, 80, 10_000, name="SYSTEM.ADMIN.QMGR.EVENT"), "warning"),
        (depths(0, 40, 80, 9999, name="SYSTEM.ADMIN.QMGR.EVENT"), None),
        (depths(20_000, readers=0, name="SYSTEM.CLUSTER.REPOSITORY.QUEUE"), None),
        (depths(0, 40, -9, 80, 100), "warning"),
        (depths(1000, 1000, RECORD="FULL", MAX_AGE=1800, GET=70), "warning"),
        (depths(1000, 1000, RECORD="FULL", MAX_AGE=1799, GET=70), None),
        (depths(999, 999, RECORD="FULL", MAX_AGE=90_000, GET=70), None),
    ],
    "rising-depth": [
        (filling(2000, 5000, 9000, 12_000), "warning"),
        (filling(2000, 5000, 9000, 11_999), None),
        (filling(2000, 9000, 50_000), None),
        (together(filling(2000, 5000, 9000, 12_000), removing(6000, when=NOON + 9 * HOUR)), None),
    ],
    "pool-zero-messages": [
        (gets(1, 1, BUFFERPOOL_ID=0, GET_PAGESET_COUNT=1), "warning"),
        (gets(1, 1, BUFFERPOOL_ID=0), None),
        (gets(1, 1, GET_PAGESET_COUNT=1), None),
        (gets(1, 1, BUFFERPOOL_ID=0, GET_PAGESET_COUNT=1, BASE_NAME="SYSTEM.ADMIN.X"), None),
        (gets(1, 1, BUFFERPOOL_ID=0, GET_PAGESET_COUNT=1, **CLUSTER), "warning"),
    ],
    "dead-letters": [
        (puts(1, BASE_NAME="SYSTEM.DEAD.LETTER.QUEUE"), "warning"),
        (stats("QQST", {"QUEUE": "MQ01.DLQ", "PUT1": 1}), "warning"),
        (gets(5, 5, BASE_NAME="MQ01.DLQ"), None),
        (puts(1, BASE_NAME="ORDER.DEADLINE"), None),
    ],
    "costlier-gets": [
        (after_baseline(gets(1000, 1000, GET_CT_US=30_001)), "warning"),
        (after_baseline(gets(1000, 1000, GET_CT_US=30_000)), None),
        (after_baseline(gets(999, 999, GET_CT_US=499_999)), None),
        (after_baseline(gets(999, 999, GET_CT_US=500_000)), "warning"),
    ],
    "scanning-gets": [
        (skipping(200, 10_001), "warning"),
        (skipping(200, 10_000), None),
        (skipping(20, 9999), None),
        (skipping(20, 9999, GET_CT_US=100_000), "warning"),
        (skipping(20, 9999, GET_ET_US=SECOND), "warning"),
        (skipping(20, 70_000, INDEX="None", **SYSTEM), "warning"),  # A selector, and no index.
        (together(skipping(20, 70_000), removing(50_000)), "warning"),
        (specific(20, 70_000, INDEX="MsgId"), "warning"),
        (specific(20, 70_000), None),  # For unindexed-gets.
    ],
    "repeated-browsing": [
        (rereading(10_001, 1000), "warning"),
        (rereading(10_000, 1000), None),
        (rereading(9999, 5), None),
        (rereading(9999, 5, GET_CT_US=100_000), "warning"),
        # One task looks at each message, and another takes it.
        (together(rereading(50_000, 5), removing(50_000)), None),
        (together(rereading(50_000, 5), puts(50_000)), None),
        (together(rereading(50_000, 900, **CLUSTER), removing(50_000, **CLUSTER)), "warning"),
        (gets(50_000, 0, GET_BROWSE_ANY_COUNT=50_000), None),  # Polling an empty queue.
        (browsed(10_001), "warning"),
        (browsed(10_001, GET=1), None),
    ],
    "impossible-queue-use": [
        (queued(2**52 - 5, 700), "suspect"),
        (queued(5, 2**52 - 5), "suspect"),
        (queued(900 * DAY, 1800 * DAY), None),
        (gets(5, -1), "suspect"),
        (gets(5, 0), None),
    ],
}
