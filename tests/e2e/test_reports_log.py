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
        "WRITER_IDLE_TIME": 500_000,
        "CHECKPOINTS": 2,
        "UNAVAILABLE_BUFFER_COUNT": 3,
        "LOG_READ_OUTPUT_BUFFER": 4,
        "LOG_READ_ACTIVE_LOG": 5,
        "LOG_READ_ARCHIVE_LOG": 6,
        "TAPE_CONTENTION_DELAYS": 7,
    }
    smfq.load(
        interval(T1, QJST=written, secs=2.5, **A),
        interval(T2, QJST={"WRITER_IDLE_TIME": 7_600_000}, secs=7.5, **A),
        interval(T2, QJST=written | {"WRITER_IDLE_TIME": 9_000_000}, secs=10, **B),
    )
    assert_row(
        smfq.report("log")[0],
        written_mb=10,
        mb_per_sec=1,
        peak_mb_per_sec=4,
        busy_pct=20,
        peak_busy_pct=80,
        checkpoints=2,
        checkpoints_per_hour=720,
        buffer_waits=3,
        buffer_reads=4,
        active_reads=5,
        archive_reads=6,
        tape_delays=7,
        covered_secs=10,
    )
    [group] = smfq.report("log", "--per", "qsg")  # Only A has the first 3 of its 13 seconds.
    assert_has(group, mb_per_sec=round(20 / 13, 3), busy_pct=15, peak_busy_pct=80)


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
