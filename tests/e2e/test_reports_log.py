"""The reports on the log, against arithmetic on built records."""

from figures import assert_has, assert_row
from records import interval
from workload import T1, T2, A, B


def test_log_counts_one_copy_over_the_exact_interval(smfq):
    written = {
        "IO_CI_1_1": 560,
        "IO_CI_1_2": 2000,
        "IO_CI_2_1": 560,
        "IO_CI_2_2": 2000,
        "LOG_CI": 5120,
        "WRITER_IDLE_TIME": 5_000_000,
        "CHECKPOINTS": 2,
        "UNAVAILABLE_BUFFER_COUNT": 3,
        "LOG_READ_OUTPUT_BUFFER": 4,
        "LOG_READ_ACTIVE_LOG": 5,
        "LOG_READ_ARCHIVE_LOG": 6,
        "TAPE_CONTENTION_DELAYS": 7,
        "LOG_WRITE_BUFFER_PAGED": 8,
        "DECOMP_FAIL": 9,
        "READ_DELAYED": 10,
    }
    smfq.load(
        interval(T1, QJST=written, secs=25, **A),
        interval(T2, QJST={"WRITER_IDLE_TIME": 76_000_000}, secs=75, **A),
        interval(T2, QJST=written | {"WRITER_IDLE_TIME": 90_000_000}, secs=100, **B),
    )
    assert_row(
        smfq.report("log")[0],
        written_mb=10,
        mb_per_sec=0.1,
        peak_mb_per_sec=0.4,
        busy_pct=20,
        peak_busy_pct=80,
        checkpoints=2,
        checkpoints_per_hour=72,
        buffer_waits=3,
        buffer_reads=4,
        active_reads=5,
        archive_reads=6,
        tape_delays=7,
        paged_buffers=8,
        failed_expansions=9,
        delayed_reads=10,
        covered_secs=100,
    )
    [group] = smfq.report("log", "--per", "qsg")  # Only A has the first 25 of its 125 seconds.
    assert_has(group, mb_per_sec=20 / 125, busy_pct=15, peak_busy_pct=80)


def test_a_few_seconds_make_no_peak(smfq):
    def work(busy_secs, secs, count):
        busy, idle = int(busy_secs * 1e6), int((secs - busy_secs) * 1e6)
        return {
            "QJST": {"WRITER_IDLE_TIME": idle, "LOG_WRITES": 1, "IO_CI_1_1": 256 * count},
            "QMST": {"PUT": count},
            "QPST": {"BUFFER_COUNT": 10, "DASD_READ": count},
            "QCTADP": {"TASK_ELAPSED_TIME_US": busy, "TASK_WAIT_TIME_US": idle},
            "secs": secs,
        }

    smfq.load(interval(T1, **work(6, 600, 60)), interval(T2, **work(3, 4, 40)))
    (log,) = smfq.report("log", "--by", "total")
    assert_has(log, peak_busy_pct=1, peak_mb_per_sec=0.1, written_mb=100)
    assert_has(smfq.report("chinit-tasks")[0], peak_busy_pct=1)
    for name, column, usual in [
        ("log", "busy_pct", 1),
        ("api-volume", "calls_per_sec", 0.1),
        ("buffer-pool-io", "ios_per_sec", 0.1),
        ("chinit-tasks", "busy_pct", 1),
    ]:
        (busiest,) = smfq.report(name, "--by", "interval", "--top", "1")
        assert busiest[column] == usual, name


def test_a_longest_time_that_passes_its_total_is_an_old_one(smfq):
    def waits(total_us, longest_us):
        return {
            "QJST": log_writes("1_1", 5, 5, total_us, longest_us, "DS01"),
            "Q5ST": {
                "READ_REQUESTS": 5,
                "THREAD_READ_ELAPSED_US": total_us,
                "THREAD_READ_MAX_US": longest_us,
            },
            "QTST": {
                "PUBS_TOTAL_API": 5,
                "PUBLISH_ELAPSED_TOTAL_US": total_us,
                "PUBLISH_ELAPSED_HIGH_WATER_US": longest_us,
            },
            "QCTSSL": {"TASK_ELAPSED_TIME_US": total_us, "MAX_SSL_REQUEST_DURATION_US": longest_us},
        }

    smfq.load(
        interval(T2, **waits(9000, 3000)),
        interval("2025-03-04 10:55:00", secs=900, **waits(500, 7000)),
        interval("2025-03-09 10:00:00", QMST={}),
    )
    longest = {
        "log-latency": "max_single_page_us",
        "db2": "max_definition_read_us",
        "pubsub": "max_publish_us",
        "chinit-tasks": "max_request_us",
    }
    for _ in ["detail", "summaries"]:
        assert [smfq.report(name)[0][column] for name, column in longest.items()] == [3000] * 4
        smfq.run("prune", "--keep-detail", "1")


def test_a_log_with_no_idle_time_is_busy_only_if_it_wrote(smfq):
    smfq.load(interval(T1, QJST={"LOG_WRITES": 1}, **A), interval(T1, QJST={}, **B))
    assert [row["busy_pct"] for row in smfq.report("log")] == [100, None]


def log_writes(suffix, count, pages, total_us, max_us, log):
    return {
        f"IO_COUNT_{suffix}": count,
        f"IO_CI_{suffix}": pages,
        f"IO_TOTAL_TIME_{suffix}_US": total_us,
        f"IO_MAX_DURATION_{suffix}_US": max_us,
        f"IO_MAX_LOG_ID_{suffix}": log,
    }


def test_log_latency_keeps_copies_and_kinds_of_write_apart(smfq):
    smfq.load(
        interval(
            T1,
            QJST=log_writes("1_1", 10, 10, 2000, 500, "Z1")
            | log_writes("1_2", 2, 20, 1400, 900, "M1")
            | log_writes("2_1", 10, 10, 30000, 7000, "S2")
            | log_writes("2_2", 2, 20, 9000, 5000, "Z2"),
        ),
        interval(T2, QJST=log_writes("1_1", 30, 30, 14000, 800, "A1")),
    )
    second, first = smfq.report("log-latency")
    assert_row(
        first,
        log_copy=1,
        writes=42,
        single_page_writes=40,
        mean_single_page_us=400,
        max_single_page_us=800,
        multiple_page_writes=2,
        mean_multiple_page_us=700,
        max_multiple_page_us=900,
        pages_per_write=60 / 42,
        slowest_log="M1",
    )
    assert_row(
        second,
        log_copy=2,
        writes=12,
        single_page_writes=10,
        mean_single_page_us=3000,
        max_single_page_us=7000,
        multiple_page_writes=2,
        mean_multiple_page_us=4500,
        max_multiple_page_us=5000,
        pages_per_write=2.5,
        slowest_log="S2",
    )
