"""The reports on queues, against arithmetic on built records."""

from datetime import timedelta

import pytest
from figures import assert_has, assert_row, cut
from records import interval, task
from timeline import at, work
from workload import SCROLLED, SOON_AFTER_T1, T1, T2, T3, T4, A, B, cf, gets, private, puts, shared


HOUR = timedelta(hours=1)
SHARED = {"QUEUE_DISP": "SHARED", "STRUCTURE": "APP1"}


def depth(now, high=0, low=0, queue="Q", **fields):
    return {
        "QUEUE": queue,
        "CURRENT_DEPTH": now,
        "QUEUE_DEPTH_HIGH_WATER": high or now,
        "QUEUE_DEPTH_LOW_WATER": low,
        "INPUT_HANDLES": 1,
        "OUTPUT_HANDLES": 2,
        **fields,
    }


def test_queue_depth_follows_a_backlog_and_ignores_partial_records(smfq):
    smfq.load(
        interval(T1, QQST=depth(10, low=4, **SHARED)),
        interval(T2, QQST=depth(50, high=80, low=9, MAX_AGE=30, **SHARED)),
        interval(T3, QQST=depth(70, low=45, MAX_AGE=20, **SHARED)),
        interval(T4, QQST=depth(0, RECORD="PARTIAL", INPUT_HANDLES=5, **SHARED)),
    )
    (row,) = smfq.report("queue-depth", "--by", "total")
    assert_row(
        row,
        queue="Q",
        disposition="shared",
        structure="APP1",
        depth=70,
        depth_change=60,
        max_depth=80,
        lowest_depth=4,
        max_age_secs=30,
        input_handles=5,
        output_handles=2,
        partial_records=1,
    )
    hourly = cut(smfq.report("queue-depth"), "period", "depth", "depth_change")
    assert hourly == [  # The middles of the intervals are at 09:55, 10:25, 10:55 and 11:25.
        ("2025-03-04 09:00:00", 10, None),
        ("2025-03-04 10:00:00", 70, 60),
        ("2025-03-04 11:00:00", None, None),
    ]
    assert_has(smfq.report("queue-depth", "--by", "interval")[3], depth=None, max_depth=None)


def test_a_private_queue_has_its_depth_but_no_age_in_a_partial_record(smfq):
    smfq.load(
        interval(T1, QQST=depth(10, RECORD="PARTIAL")),
        interval(T2, QQST=depth(900, RECORD="PARTIAL")),
    )
    (row,) = smfq.report("queue-depth", "--by", "total")
    assert_has(row, depth=900, depth_change=890, max_depth=900, max_age_secs=None)


@pytest.mark.parametrize(
    "kind, expected", [(SHARED, (32, 22, 32, 2)), ({}, (30 + 32, 20 + 21, 62, 2))]
)
def test_a_group_has_one_shared_queue_but_several_private_ones(smfq, kind, expected):
    smfq.load(
        interval(T1, QQST=depth(10, **kind), **A),
        interval("2025-03-04 10:10:05", QQST=depth(11, **kind), **B),
        interval(T2, QQST=depth(30, **kind), **A),
        interval("2025-03-04 10:40:05", QQST=depth(32, **kind), **B),
    )
    rows = smfq.report("queue-depth", "--per", "qsg", "--by", "total")
    assert cut(rows, "depth", "depth_change", "max_depth", "input_handles") == [expected]


def test_folded_queues_add_their_depths_and_share_their_time(smfq):
    smfq.load(
        interval(T1, QQST=[depth(5, queue="DYN.1", PUT=60), depth(7, queue="DYN.2")], secs=60),
        # One interval in two records, which were written in different seconds.
        interval("2025-03-04 10:40:00.99", QQST=depth(1, queue="DYN.2", PUT=100), secs=60),
        interval("2025-03-04 10:40:01.00", QQST=depth(2, queue="DYN.3", PUT=80), secs=60.01),
    )
    rows = smfq.report("queue-depth", "--fold", "DYN.")
    assert cut(rows, "queue", "depth", "depth_change", "max_depth") == [("DYN.*", 3, -9, 12)]
    rows = smfq.report("queue-flow", "--fold", "DYN.")
    assert cut(rows, "queue", "valid_puts", "covered_secs", "valid_puts_per_sec") == [
        ("DYN.*", 240, 120, 2)
    ]


def test_queue_flow(smfq):
    putting = {
        "PUT": 700,
        "PUT1": 300,
        "PUT_BYTES": 7000,
        "PUT1_BYTES": 600,
        "PUT_FAIL": 1,
        "PUT1_FAIL": 2,
    }
    getting = {
        "GET": 800,
        "GET_BYTES": 6400,
        "BROWSE": 9,
        "GET_FAIL_NO_MSG": 50,
        "BROWSE_FAIL_NO_MSG": 5,
        "GET_WAIT_RETRY": 66,
        "GET_FAIL_TRUNC": 20,
        "EXPIRED": 100,
        "ROLLBACK_GET": 4000,
        "ROLLBACK_PUT": 7,
        "GET_FAIL": 100,
        "QTIME_SHORT": 350,
    }
    smfq.load(
        interval(T1, QQST=depth(0, **SHARED, **putting), secs=100, **A),
        interval(T1, QQST=depth(0, **SHARED, **getting), secs=100, **B),
    )
    (row,) = smfq.report("queue-flow", "--per", "qsg")
    assert_row(
        row,
        queue="Q",
        structure="APP1",
        valid_puts=1000,
        removed=800,
        net_puts=200,
        valid_puts_per_sec=10,
        removed_per_sec=8,
        browsed=9,
        put_bytes=7600,
        removed_bytes=6400,
        empty_gets=55,
        wait_retries=66,
        failures=4123,
        failed_puts=3,
        truncated_gets=20,
        expired=100,
        backed_out_gets=4000,
        backed_out_puts=7,
        failed_gets=100 - 55 - 20,
        sampled_queued_us=350,
        covered_secs=100,
    )


def test_valid_gets_is_a_ratio_of_sums(smfq):
    kinds = {
        "GET_DEST_ANY_COUNT": 900,
        "GET_DEST_SPECIFIC_COUNT": 60,
        "GET_BROWSE_ANY_COUNT": 25,
        "GET_BROWSE_SPECIFIC_COUNT": 5,
    }
    smfq.load(
        task(T1, [shared(**gets(990, 10), **kinds, GET_CT_US=500), private("FINE", **gets(2, 2))]),
        task(SOON_AFTER_T1, [shared(**gets(10, 10), GET_CT_US=100)]),
        task(SOON_AFTER_T1, [shared(**puts(5)), private("UNREAD", **puts(5))]),
    )
    polled, fine = smfq.report("valid-gets")
    assert_row(
        polled,
        queue="Q",
        structure="APP1",
        gets=1000,
        valid_gets=20,
        empty_gets=980,
        valid_pct=2,
        dest_any_gets=900,
        dest_specific_gets=60,
        browse_any_gets=25,
        browse_specific_gets=5,
        get_cpu_us=600,
        cpu_per_get_us=0.6,
        cpu_per_valid_get_us=30,
        getting_tasks=2,
    )
    assert_has(fine, queue="FINE", valid_pct=100)


def test_queue_summary(smfq):
    putting = private(
        OPEN_NAME="ALIAS",
        OPEN_COUNT=1,
        OPEN_CT_US=30,
        CLOSE_CT_US=20,
        PUT_COUNT=45,
        PUT1_COUNT=5,
        TOTAL_VALID_PUTS=40,
        PUT_CT_US=400,
        PUT1_CT_US=150,
        TOTAL_BYTES_PUT=4000,
        PUT_PERSISTENT_COUNT=8,
        PUT1_PERSISTENT_COUNT=2,
        MAX_DEPTH=40,
    )
    getting = private(
        **gets(20, 10), OPEN_COUNT=2, GET_CT_US=300, TOTAL_BYTES_GET=500, MAX_DEPTH=35
    )
    smfq.load(task(T1, [putting]), task(T3, [getting]))
    (row,) = smfq.report("queue-summary")
    assert_row(
        row,
        queue="Q",
        structure=None,
        opened_as="ALIAS",
        messages=50,
        puts=50,
        put1s=5,
        valid_puts=40,
        gets=20,
        valid_gets=10,
        opens=3,
        put_bytes=4000,
        get_bytes=500,
        mean_message_bytes=90,
        persistent_pct=25,
        cpu_us=900,
        cpu_per_message_us=18,
        cpu_per_put_us=11,
        cpu_per_get_us=15,
        max_depth=40,
    )


def test_absurd_values_cannot_overflow_a_sum(smfq):
    huge = private(**puts(1), TOTAL_BYTES_PUT=2**63 - 1)
    smfq.load(task(T1, [huge]), task(T3, [huge]))
    assert smfq.report("queue-summary")[0]["put_bytes"] == pytest.approx(2**64)
    assert smfq.report("placement")[0]["message_bytes"] == pytest.approx(2**64)


def test_index_candidates(smfq):
    specific = {**gets(10, 10), "GET_DEST_SPECIFIC_COUNT": 6, "GET_BROWSE_SPECIFIC_COUNT": 3}
    skipping = {"GET_MESSAGES_SKIPPED_COUNT": 5000, "GET_PAGES_SKIPPED_COUNT": 70}
    smfq.load(
        task(
            T1,
            [
                private("BARE", **specific, **skipping, GET_CT_US=900, MAX_DEPTH=800),
                private("WRONG.INDEX", **specific, INDEX="MsgId", GET_MESSAGES_SKIPPED_COUNT=200),
                private("INDEXED", **specific, INDEX="CorrelId"),
                private("IN.ORDER", **gets(10, 10), GET_DEST_ANY_COUNT=10),
                SCROLLED,
                SCROLLED | {"BASE_NAME": "SELECTOR.HIDDEN", "SELECT_COUNT": 0},
                shared("HEALTHY", **specific, INDEX="CorrelId", **cf("GET_READLIST", 30, 1)),
            ],
        )
    )
    bare, *rest = smfq.report("index-candidates")
    assert_row(
        bare,
        queue="BARE",
        index_type="None",
        structure=None,
        reason="no index",
        gets=10,
        specific_gets=9,
        selector_opens=0,
        skipped_messages=5000,
        skipped_pages=70,
        readlists=0,
        steps_per_get=500,
        cpu_per_get_us=90,
        max_depth=800,
    )
    assert cut(rest, "queue", "reason", "steps_per_get") == [
        ("Q", "selector", 30),
        ("SELECTOR.HIDDEN", "scanned", 30),
        ("WRONG.INDEX", "scanned", 20),
    ]


def test_time_on_queue_is_for_each_message_removed(smfq):
    browsing = {"GET_COUNT": 50, "TOTAL_VALID_GETS": 20, "GET_VALID": 9}
    smfq.load(
        task(T1, [private(**browsing, TOTAL_TIME_ON_QUEUE_US=900, MAX_TIME_ON_QUEUE_US=300)]),
        task(
            SOON_AFTER_T1,
            [
                private(
                    **gets(1, 1),
                    TOTAL_TIME_ON_QUEUE_US=5000,
                    MAX_TIME_ON_QUEUE_US=5000,
                    GET_MESSAGES_EXPIRED_COUNT=2,
                    MAX_DEPTH=7,
                )
            ],
        ),
        task(T3, [private(**puts(40)), private("UNREAD", **puts(1))]),
    )
    (row,) = smfq.report("time-on-queue")
    assert_row(
        row,
        queue="Q",
        structure=None,
        removed=10,
        queued_us=5900,
        mean_queued_us=590,
        max_queued_us=5000,
        max_depth=7,
        valid_puts=40,
        expired_by_gets=2,
        expired_by_gets_pct=5,
        suspect_messages=0,
        unrecorded_messages=0,
        timed_messages=10,
    )


def test_expiry_compares_each_count_over_the_time_of_its_own_trace(smfq):
    accounted = private(**puts(100), **gets(50, 50), GET_MESSAGES_EXPIRED_COUNT=20)
    counted = {"QUEUE": "Q", "PUT": 100, "EXPIRED": 30}  # It counts no gets.
    starts = [at(hour, days=day) for day in (0, 1) for hour in (10, 11, 12, 13)]
    smfq.load(
        *(interval(t + HOUR, QMST={"PUT": 9000}, QQST=counted, secs=3600) for t in starts),
        *(work(t, 3600, [accounted]) for t in starts[:5]),
    )
    (row,) = smfq.rows("compare", "expiry", "--baseline", "2024-06-10", "--current", "2024-06-11")
    ratios = {name: value for name, value in row.items() if name.endswith("_ratio") and value}
    assert len(ratios) >= 4 and set(ratios.values()) == {1}, row
    assert row["current_expired_per_sec"] == round(30 / 3600, 6)
    assert row["current_removed_per_sec"] == round(50 / 3600, 6)


def test_expiry_takes_either_trace_and_never_adds_the_two(smfq):
    statistics = {
        "QUEUE": "Q",
        "QUEUE_DISP": "SHARED",
        "STRUCTURE": "APP1",
        "PUT": 90,
        "PUT1": 10,
        "GET": 60,
        "EXPIRED": 30,
        "QUEUE_DEPTH_HIGH_WATER": 44,
        "MAX_AGE": 300,
    }
    accounted = shared(
        **puts(100),
        **gets(70, 60),
        GET_MESSAGES_EXPIRED_COUNT=20,
        MAX_DEPTH=40,
        MAX_TIME_ON_QUEUE_US=8000,
    )
    smfq.load(
        interval(
            SOON_AFTER_T1,
            QQST=[statistics, {"QUEUE": "SCANNED", "EXPIRED": 1}, {"QUEUE": "OK"}],
            **A,
        ),
        task(T1, [accounted], **A),
        task(T1, [accounted], **B),
    )
    both, scanned = smfq.report("expiry", "--per", "qsg")
    assert_row(
        both,
        queue="Q",
        structure="APP1",
        expired=30 + 20,
        expired_by_gets=40,
        valid_puts=200,
        removed=120,
        expired_pct=25,
        max_depth=44,
        max_queued_us=8000,
        max_age_secs=300,
        expired_per_sec=50 / 900,  # Accounting saw more, in one quarter of an hour.
        valid_puts_per_sec=200 / 900,
        removed_per_sec=120 / 900,
    )
    assert_has(scanned, queue="SCANNED", expired=1, expired_by_gets=None, expired_pct=None)
    assert cut(smfq.report("expiry", "--structure", "APP1"), "expired") == [(30,), (20,)]
