"""Cases for the rules on buffer pools, the log, structures and the rest of the queue manager."""

from records import interval

from .building import NOON, SECOND, series, stats


def pool(**fields):
    return {"BUFFERPOOL": 1, "BUFFER_COUNT": 1000, "LOWEST_STEALABLE": 900, **fields}


def page_set(**fields):
    return {"PAGESET": 2, "TOTAL_PAGES": 1000, "UNUSED_PAGES": 900, **fields}


def structure(**fields):
    return stats("QEST", {"STRUCTURE_NAME": "APP1", **fields})


def smds(**fields):
    return stats("QESD", {"STRUCTURE": "APP1", "BLOCKS_MSG_DATA": 1000, **fields})


def log_busy(pct):
    return stats("QJST", {"WRITER_IDLE_TIME": round((100 - pct) * 18 * SECOND)})


def log_writes(copy, count, mean_us):
    fields = {f"IO_COUNT_{copy}_1": count, f"IO_TOTAL_TIME_{copy}_1_US": count * mean_us}
    return stats("QJST", fields)


def managers(asked, found, controls=0, stored=0):
    calls, data = {"GET": asked, "CTL": controls}, {"MSG_GET": found, "MSG_PUT": stored}
    return lambda qmgr: interval(NOON, qmgr=qmgr, QMST=calls, QIST=data)


def published(count, unheard, **fields):
    return stats("QTST", {"PUBS_TOTAL_API": count, "PUBS_NO_SUBSCRIBER": unheard, **fields})


CASES = {
    "pool-exhausted": [
        (stats("QPST", pool(SUSPEND_NO_BUFFERS=1)), "critical"),
        (stats("QPST", pool()), None),
    ],
    "pool-sync-writes": [
        (stats("QPST", pool(SYNC_WRITE_THOLD_REACHED=1)), "critical"),
        (stats("QPST", pool(SYNC_WRITES=5)), None),
    ],
    "pool-deferred-writes": [
        (stats("QPST", pool(DEFER_WRITE_THOLD_REACHED=1)), "warning"),
        (stats("QPST", pool(LOWEST_STEALABLE=151)), None),
    ],
    "pool-nearly-full": [
        (series("QPST", [pool(LOWEST_STEALABLE=200)] * 3), "warning"),
        (series("QPST", [pool(LOWEST_STEALABLE=201)] * 3), None),
        (series("QPST", [pool(LOWEST_STEALABLE=200)] * 2), None),
        (series("QPST", [pool(BUFFER_COUNT=0, LOWEST_STEALABLE=0)] * 3), None),
        (series("QPST", [pool(LOWEST_STEALABLE=100, DEFER_WRITE_THOLD_REACHED=1)] * 3), None),
    ],
    "pool-steal-contention": [
        (stats("QPST", pool(BUFFER_STEALS=1000, BUFFER_STEALS_HASH_CHANGES=201)), "warning"),
        (stats("QPST", pool(BUFFER_STEALS=1000, BUFFER_STEALS_HASH_CHANGES=200)), None),
        (stats("QPST", pool(BUFFER_STEALS=999, BUFFER_STEALS_HASH_CHANGES=900)), None),
    ],
    "pool-disk-io": [
        (stats("QPST", pool(DASD_READ=1001)), "note"),
        (stats("QPST", [pool(SYNC_WRITES=1001), pool(BUFFERPOOL=2, SYNC_WRITES=1001)]), "note"),
        (stats("QPST", pool(SYNC_WRITES=1001, SYNC_WRITE_THOLD_REACHED=1)), None),
        (stats("QPST", pool(DASD_READ=1000, SYNC_WRITES=1000)), None),
    ],
    "impossible-counts": [
        (stats("QPST", pool(LOWEST_STEALABLE=1001)), "suspect"),
        (stats("QPST", pool(LOWEST_STEALABLE=1000)), None),
        (stats("QIS1", page_set(UNUSED_PAGES=1001)), "suspect"),
        (stats("QIS1", page_set(UNUSED_PAGES=1000)), None),
    ],
    "page-set-space": [
        (stats("QIS1", page_set(UNUSED_PAGES=199)), "warning"),
        (stats("QIS1", page_set(UNUSED_PAGES=200)), None),
        (stats("QIS1", page_set(FULL_COUNT=1)), "critical"),
        (stats("QIS1", page_set(EXPAND="Yes")), "warning"),
        (series("QIS1", [page_set(EXPANSIONS=4), page_set(EXPANSIONS=5)]), "warning"),
        (series("QIS1", [page_set(EXPANSIONS=4), page_set(EXPANSIONS=4)]), None),
    ],
    "log-buffer-waits": [
        (stats("QJST", {"UNAVAILABLE_BUFFER_COUNT": 1}), "warning"),
        (stats("QJST", {}), None),
    ],
    "checkpoint-rate": [
        (stats("QJST", {"CHECKPOINTS": 11}, secs=3600), "warning"),
        (stats("QJST", {"CHECKPOINTS": 10}, secs=3600), None),
        (stats("QJST", {"CHECKPOINTS": 5}, secs=1799.998), None),
        (stats("QJST", {"CHECKPOINTS": 1}, secs=60), None),
        (stats("QJST", {"CHECKPOINTS": 1}, secs=0), None),
        (stats("QJST", {"CHECKPOINTS": 11}, secs=300), "warning"),
        (stats("QJST", {"CHECKPOINTS": 10}, secs=300), None),
        (series("QJST", [{"CHECKPOINTS": n} for n in (-900, 11, -900)]), "warning"),
    ],
    "archive-log-reads": [
        (stats("QJST", {"LOG_READ_ARCHIVE_LOG": 1}), "warning"),
        (stats("QJST", {"LOG_READ_ACTIVE_LOG": 1000, "TAPE_CONTENTION_DELAYS": 11}), "warning"),
        (stats("QJST", {"LOG_READ_ACTIVE_LOG": 1000, "TAPE_CONTENTION_DELAYS": 10}), None),
    ],
    "log-task-busy": [
        (log_busy(95), "critical"),
        (log_busy(94.9), "warning"),
        (log_busy(80.1), "warning"),
        (log_busy(80), None),
        (stats("QJST", {"WRITER_IDLE_TIME": 1, "LOG_WRITES": 5}, secs=2), None),
    ],
    "slow-log-writes": [
        (log_writes(1, 1000, 2001), "warning"),
        (log_writes(2, 1000, 2001), "warning"),
        (log_writes(1, 1000, 2000), None),
        (log_writes(1, 100, 20_000), "warning"),
        (log_writes(1, 100, 19_999), None),
        (log_writes(1, 1, 1861 * SECOND), None),
    ],
    "structure-full": [(structure(STRUCTURE_FULL=1), "critical"), (structure(), None)],
    "cf-redrives": [
        (structure(IXLLSTE_CALLS=1000, IXLLSTE_REDRIVES=201, IXLLSTM_CALLS=90_000), "warning"),
        (structure(IXLLSTM_CALLS=1000, IXLLSTM_REDRIVES=201), "warning"),
        (structure(IXLLSTM_CALLS=1000, IXLLSTM_REDRIVES=200), None),
        (structure(IXLLSTM_CALLS=999, IXLLSTM_REDRIVES=950), None),
        (structure(IXLLSTM_CALLS=90, IXLLSTM_REDRIVES=20, IXLLSTM_CALLS_TIME_US=SECOND), "warning"),
        (structure(IXLLSTM_CALLS=90, IXLLSTM_REDRIVES=20, IXLLSTE_CALLS_TIME_US=SECOND), None),
    ],
    "data-manager-gets": [
        (managers(1000, 2001), "note"),
        (managers(1000, 2000), None),
        (managers(999, 9000), None),
        (managers(1000, 8000, controls=3000), None),
        (managers(1000, 8001, controls=3000), "note"),
        (managers(1000, 8000, stored=4000), None),  # Callbacks that were started long ago.
        (managers(1000, 8001, stored=4000), "note"),
    ],
    "smds-shortage": [
        (smds(FAILED_ALLOCATES=1), "critical"),
        (smds(WAITED_FOR_POOL=1), "warning"),
        (smds(MAX_USED_BLOCKS=801), "warning"),
        (smds(MAX_USED_BLOCKS=800), None),
    ],
    "storage-shortage": [
        (stats("QSST", {"SOS_ABEND": 1}), "critical"),
        (stats("QSST", {"SOS_SET": 1}), "critical"),
        (stats("QSST", {"SOS_CONTRACTIONS": 1}), "warning"),
        (stats("QSST", {}), None),
    ],
    "db2-failures": [
        (stats("Q5ST", {"DEADLOCK_TIMEOUTS": 1}), "warning"),
        (stats("Q5ST", {"DB2_TASK_ABENDS": 1}), "warning"),
        (stats("Q5ST", {}), None),
    ],
    "unheard-publications": [
        (published(1000, 201), "warning"),
        (published(1000, 200), None),
        (published(999, 999), None),
        (published(50, 11, PUBLISH_ELAPSED_TOTAL_US=SECOND), "warning"),
        (published(50, 11, PUBLISH_ELAPSED_TOTAL_US=SECOND - 1), None),
    ],
    "active-log-reads": [
        (stats("QJST", {"LOG_READ_ACTIVE_LOG": 10_001}), "warning"),
        (stats("QJST", {"LOG_READ_ACTIVE_LOG": 10_000, "LOG_READ_OUTPUT_BUFFER": 70_000}), None),
    ],
    "impossible-times": [
        (stats("QJST", {}, secs=86_400 * 400), "suspect"),
        (stats("QJST", {}, secs=86_400), None),
    ],
    "impossible-log-figures": [
        (log_writes(2, 1, 1861 * SECOND), "suspect"),
        (log_writes(2, 1, 1860 * SECOND), None),
        (stats("QJST", {"CHECKPOINTS": -1}), "suspect"),
    ],
}
