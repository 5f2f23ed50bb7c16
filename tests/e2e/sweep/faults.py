"""A fault for each judged measure: FAULTS[source, measure] is (the object to name, what to do).

A fault changes one interval's sections. `harm` says how bad it is, from 0 to 1.
"""

from .site import MB


def slower(part, *fields):
    """By 10 to 100 times."""

    def plant(parts, harm):
        for field in fields:
            parts[part][1][field] *= 10 ** (1 + harm)

    return plant


def each(part, count, low_us, *fields):
    """Each event takes that much longer, or up to ten times that."""

    def plant(parts, harm):
        row = parts[part][1]
        for field in fields:
            row[field] = row.get(field, 0) + row[count] * low_us * 10**harm

    return plant


def given(part, **ranges):
    """Each field takes a value, or one from a range."""

    def plant(parts, harm):
        row = parts.setdefault(part, (part, {}))[1]
        for field, value in ranges.items():
            is_range = isinstance(value, tuple)
            row[field] = value[0] + harm * (value[1] - value[0]) if is_range else value

    return plant


def share(part, field, of, low, high):
    def plant(parts, harm):
        row = parts[part][1]
        row[field] = row[of] * (low + harm * (high - low))

    return plant


def both(*faults):
    return lambda parts, harm: [fault(parts, harm) for fault in faults]


def costlier(part, verb, low_us):
    return each(part, f"{verb}_COUNT", low_us, f"{verb}_CT_US", f"{verb}_ET_US")


def held(part, verb, low_us):
    return each(part, f"{verb}_COUNT", low_us, f"{verb}_ET_US")


def overworked(part):
    def plant(parts, harm):
        row = parts[part][1]
        whole = row["TASK_ELAPSED_TIME_US"] + row["TASK_WAIT_TIME_US"]
        row["TASK_ELAPSED_TIME_US"] = whole * (0.8 + 0.19 * harm)
        row["TASK_WAIT_TIME_US"] = whole - row["TASK_ELAPSED_TIME_US"]

    return plant


def db2(count, field):
    return "Db2", each("db2", count, 50_000, field)


PUT, GET, STATUS, TASK = "orders put", "orders get", "orders status", "put task"
SCROLLING = "PRICES", share("shared get", "CFCOUNT_GET_READLIST", "GET_COUNT", 5, 500)
CHURN = "ORDERS", share(PUT, "OPEN_COUNT", "PUT_COUNT", 0.9, 1)
FULL_CF = "APP2", given("cf2", STRUCTURE_FULL=(1, 900))
SHORT_OF_BUFFERS = "APP2", given("smds2", WAITED_FOR_POOL=(10, 900), POOL_MAX_WAITERS=9)
CHANNELS = "channel initiator", given("chinit", CURRENT_CHL_HIGH_WATER=(750, 900))

SOURCES = {
    "work": {
        "failed_puts": ("ORDERS", share(PUT, "TOTAL_VALID_PUTS", "PUT_COUNT", 0.97, 0.1)),
        "expired_by_gets": (
            "ORDERS",
            share(GET, "GET_MESSAGES_EXPIRED_COUNT", "GET_VALID", 0.05, 1),
        ),
        "mean_queued_us": (
            "ORDERS",
            both(
                each(GET, "GET_VALID", 20e6, "TOTAL_TIME_ON_QUEUE_US"),
                given(GET, MAX_TIME_ON_QUEUE_US=9e8),
            ),
        ),
        "cpu_per_sized_put_us": ("ORDERS", costlier(PUT, "PUT", 250)),
        "cpu_per_sized_get_us": ("ORDERS", costlier(GET, "GET", 250)),
        "cpu_per_open_us": ("ORDERS", costlier(PUT, "OPEN", 500)),
        "cpu_per_inquiry_us": ("ORDERS", costlier(PUT, "INQ", 500)),
        "cpu_per_commit_us": ("FEEDER", costlier(TASK, "COMMIT", 500)),
        "mean_put_wait_us": ("ORDERS", held(PUT, "PUT", 10_000)),
        "mean_get_wait_us": (
            "ORDERS",
            each(GET, "GET_COUNT", 10_000, "GET_ET_US", "GET_PAGESET_ET_US"),
        ),
        "mean_open_wait_us": ("ORDERS", held(PUT, "OPEN", 20_000)),
        "mean_close_wait_us": ("ORDERS", held(PUT, "CLOSE", 20_000)),
        "mean_inquiry_us": ("ORDERS", held(PUT, "INQ", 20_000)),
        "mean_commit_us": ("FEEDER", held(TASK, "COMMIT", 10_000)),
        "mean_prepare_us": ("FEEDER", held(TASK, "PREPARE", 10_000)),
        "mean_backout_us": ("FEEDER", held(TASK, "BACKOUT", 2e6)),
        "mean_queueless_us": ("FEEDER", held(TASK, "SUBSCRIBE", 100_000)),
        "readlists_per_get": SCROLLING,
        "readlists_per_move": SCROLLING,
        "steps_per_get": (
            "ORDERS",
            share(GET, "GET_MESSAGES_SKIPPED_COUNT", "GET_COUNT", 100, 2000),
        ),
        "forces_per_message": (
            "ORDERS",
            both(
                *(
                    share(PUT, f"PUT_{kind}_COUNT", "PUT_COUNT", 1, 1)
                    for kind in ("PERSISTENT", "LOGFORCE")
                )
            ),
        ),
        "opens_per_message": CHURN,
        "ended_tasks_per_message": CHURN,
        "tasks_per_message": CHURN,
    },
    "latch": {
        "mean_wait_us": (
            "latch class 19",
            given(
                TASK,
                MAX_LATCH_WAIT_ID=19,
                LATCH_WAIT_COUNT_19=40,
                LATCH_WAIT_TIME_19_US=(1e5, 9e6),
                MAX_LATCH_WAIT_TIME_US=9e4,
            ),
        ),
    },
    "api": {
        "data_gets_per_get": ("data manager", given("data", MSG_GET=(5e6, 5e7))),
        "lost_spans": ("tracing", given("calls", OTEL_SPAN_FAILED=(500, 9000))),
    },
    "queue-status": {
        "max_depth": ("ORDERS", given(STATUS, CURRENT_DEPTH=(900, 90_000), INPUT_HANDLES=0, GET=0)),
        "failed_puts": ("ORDERS", share(STATUS, "PUT_FAIL", "PUT", 0.03, 4)),
        "failed_gets": ("ORDERS", share(STATUS, "GET_FAIL", "GET", 1, 4)),
        "truncated_gets": ("ORDERS", share(STATUS, "GET_FAIL_TRUNC", "GET", 0.5, 1)),
        "expired": ("ORDERS", share(STATUS, "EXPIRED", "PUT", 0.05, 0.9)),
        "backed_out_gets": ("ORDERS", share(STATUS, "ROLLBACK_GET", "GET", 0.1, 0.9)),
        "backed_out_puts": ("ORDERS", share(STATUS, "ROLLBACK_PUT", "PUT", 0.1, 0.9)),
        "sampled_queued_us": ("ORDERS", given(STATUS, QTIME_SHORT=(20e6, 900e6))),
    },
    "channel": {
        "put_retries": ("TO.SITE2", given("sender2", PUT_RETRY_COUNT=(5, 900))),
        "retrying_records": (
            "TO.SITE2",
            given("sender2", STATUS="Retrying", MSG_ALL_COUNT=0, BATCHES=0),
        ),
        "mean_network_us": ("TO.SITE2", slower("sender2", "NET_TIME_AVG")),
        "mean_exit_us": ("TO.SITE2", given("sender2", EXIT_TIME_AVG=(2000, 40_000))),
    },
    "initiator": {
        "peak_active_channels": ("channel initiator", given("chinit", ACTIVE_CHL_MAX=(110, 90))),
        "peak_current_channels": CHANNELS,
        "peak_tcp_channels": ("channel initiator", given("chinit", MAX_TCP_CHL=(150, 120))),
        "chinit_peak_31_mb": (
            "channel initiator storage",
            given("chinit", STORAGE_USAGE_31=(1350, 1590)),
        ),
        "chinit_peak_64_mb": (
            "channel initiator storage",
            given("chinit", STORAGE_USAGE_64=(1750, 2040)),
        ),
    },
    "initiator-task": {
        "peak_busy_pct": ("dispatchers", overworked("dispatcher")),
        "cpu_per_request_us": (
            "ssl tasks",
            each("tls", "REQUEST_COUNT", 800, "TASK_CPU_TIME_US", "TASK_ELAPSED_TIME_US"),
        ),
        "mean_request_us": (
            "ssl tasks",
            each("tls", "REQUEST_COUNT", 20_000, "TASK_ELAPSED_TIME_US"),
        ),
    },
    "log": {
        "peak_busy_pct": ("log", given("log", WRITER_IDLE_TIME=(1e8, 1e6))),
        "buffer_waits": ("log", given("log", UNAVAILABLE_BUFFER_COUNT=(1, 900))),
        "paged_buffers": ("log", given("log", LOG_WRITE_BUFFER_PAGED=(200, 9000))),
        "failed_expansions": ("log", given("log", DECOMP_FAIL=(1, 20))),
        "archive_reads": ("log", given("log", LOG_READ_ARCHIVE_LOG=(10, 9000))),
        "tape_delays": (
            "log",
            given("log", LOG_READ_ACTIVE_LOG=900, TAPE_CONTENTION_DELAYS=(20, 400)),
        ),
        "delayed_reads": ("log", given("log", READ_DELAYED=(1, 90))),
    },
    "log-copy": {
        "mean_single_page_us": ("log copy 2", slower("log", "IO_TOTAL_TIME_2_1_US")),
        "mean_multiple_page_us": ("log copy 1", slower("log", "IO_TOTAL_TIME_1_2_US")),
    },
    "page-set": {
        "peak_used_mb": ("page set 3", given("pages3", UNUSED_PAGES=(30_000, 100))),
        "times_full": ("page set 3", given("pages3", FULL_COUNT=(1, 900))),
        "mean_read_us": ("page set 3", slower("pages3", "PAGES_READ_IO_TIME_US")),
        "mean_deferred_write_us": ("page set 3", slower("pages3", "PAGE_WRITE_IO_TIME_US")),
        "mean_sync_write_us": ("page set 3", slower("pages3", "IMW_PAGES_IO_TIME_US")),
    },
    "pool": {
        "peak_used_buffers": ("buffer pool 3", given("pool3", LOWEST_STEALABLE=(9500, 7600))),
        "deferred_write_hits": ("buffer pool 3", given("pool3", DEFER_WRITE_THOLD_REACHED=(1, 90))),
        "sync_write_hits": ("buffer pool 3", given("pool3", SYNC_WRITE_THOLD_REACHED=(1, 90))),
        "suspends": ("buffer pool 3", given("pool3", SUSPEND_NO_BUFFERS=(1, 90))),
    },
    "structure": {
        "times_full": FULL_CF,
        "peak_entries": FULL_CF,
        "peak_elements": FULL_CF,
        "mean_single_entry_us": ("APP3", slower("cf3", "IXLLSTE_CALLS_TIME_US")),
        "mean_multiple_entry_us": ("APP3", slower("cf3", "IXLLSTM_CALLS_TIME_US")),
    },
    "smds": {
        "peak_used_blocks": ("APP2", given("smds2", MAX_USED_BLOCKS=(7600, 9000))),
        "failed_allocations": ("APP2", given("smds2", FAILED_ALLOCATES=(1, 900))),
        "buffer_waits": SHORT_OF_BUFFERS,
        "wanted_buffers": SHORT_OF_BUFFERS,
        "mean_read_us": ("APP3", slower("smds3", "READ_IO_TIME_US")),
        "mean_write_us": ("APP3", slower("smds3", "WRITE_IO_TIME_US")),
        "mean_busy_buffer_us": ("APP3", slower("smds3", "BUFFER_WAIT_TIME")),
    },
    "db2": {
        "deadlocks": ("Db2", given("db2", DEADLOCK_TIMEOUTS=(1, 90))),
        "task_abends": ("Db2", given("db2", DB2_TASK_ABENDS=(1, 9))),
        "requeued_requests": ("Db2", given("db2", REQUEST_REQUEUES=(20, 900))),
        "mean_definition_read_us": db2("READ_REQUESTS", "THREAD_READ_ELAPSED_US"),
        "mean_definition_list_us": db2("LIST_REQUESTS", "THREAD_LIST_ELAPSED_US"),
        "mean_definition_change_us": db2("UPDATE_REQUESTS", "THREAD_UPDATE_ELAPSED_US"),
        "mean_channel_request_us": db2("SCST_UPDATES", "SCST_THREAD_UPDATE_ELAPSED_US"),
        "mean_blob_insert_us": db2("DB2_BLOB_INSERTS", "BLOB_THREAD_INSERT_ELAPSED_US"),
        "mean_blob_select_us": db2("DB2_BLOB_SELECTS", "BLOB_THREAD_SELECT_ELAPSED_US"),
        "mean_blob_delete_us": db2("DB2_BLOB_DELETES", "BLOB_THREAD_DELETE_ELAPSED_US"),
        "mean_blob_other_us": db2("DB2_BLOB_UPDATES", "BLOB_THREAD_UPDATE_ELAPSED_US"),
    },
    "topic": {
        "unheard_publications": (
            "publications",
            both(
                given("topics", PUBS_TOTAL_API=5000),
                share("topics", "PUBS_NO_SUBSCRIBER", "PUBS_TOTAL_API", 0.3, 1),
            ),
        ),
        "mean_publish_us": (
            "publications",
            each("topics", "PUBS_TOTAL_API", 10_000, "PUBLISH_ELAPSED_TOTAL_US"),
        ),
    },
    "storage": {
        "peak_31_mb": ("storage", given("region", USER_31_ALLOC=(1250 * MB, 1480 * MB))),
        "peak_limited_64_mb": ("storage", given("region", AVAIL_64=(600 * MB, 20 * MB))),
        "contractions": ("storage", given("shortages", SOS_CONTRACTIONS=(1, 90))),
        "critical_shortages": ("storage", given("shortages", SOS_SET=(1, 9))),
        "storage_abends": ("storage", given("shortages", SOS_ABEND=(1, 9))),
        "refused_storage_requests": ("storage", given("shortages", NONZERO_RETURN_CODE=(1, 90))),
    },
}
FAULTS = {(source, name): fault for source, own in SOURCES.items() for name, fault in own.items()}
