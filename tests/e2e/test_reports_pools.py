"""The reports on buffer pools and page sets, against arithmetic on built records."""

from figures import assert_has, assert_row, cut
from records import interval, task
from workload import T1, T2, T3, A, B, gets, private, puts, shared


def pool(number, buffers, lowest, **fields):
    return {"BUFFERPOOL": number, "BUFFER_COUNT": buffers, "LOWEST_STEALABLE": lowest, **fields}


def test_buffer_pools_take_the_worst_interval_against_its_own_size(smfq):
    events = {
        "DEFER_WRITE_THOLD_REACHED": 4,
        "SYNC_WRITE_THOLD_REACHED": 3,
        "SUSPEND_NO_BUFFERS": 2,
        "SYNC_WRITES": 9,
        "LOC": "Above",
        "FIX": "Fixed",
    }
    smfq.load(
        interval(T1, QPST=[pool(0, 100, 99), pool(1, 1000, 40, **events), pool(2, 0, 0)]),
        interval(T2, QPST=[pool(0, 100, 0x7FFFFFFF), pool(1, 4000, 2000, **events)]),
        interval(T3, QPST=pool(1, 0, 0)),
    )
    short, roomy = smfq.report("buffer-pools")
    assert_row(
        short,
        pool=1,
        buffers=4000,
        peak_used_pct=96,
        lowest_free_buffers=40,
        deferred_write_hits=8,
        sync_write_hits=6,
        suspends=4,
        sync_writes=18,
        location="Above",
        page_class="Fixed",
    )
    assert_has(roomy, pool=0, peak_used_pct=1)


def test_buffer_pool_io_is_over_the_time_of_one_member_and_one_pool(smfq):
    work = {
        "DASD_READ": 30,
        "DASD_WRITE": 20,
        "SYNC_WRITES": 3,
        "PAGES_WRITTEN": 120,
        "GETP_OLD_REQUESTS": 700,
        "GETP_NEW_REQUESTS": 100,
        "BUFFER_STEALS": 50,
        "BUFFER_STEALS_HASH_CHANGES": 11,
    }
    pools = [pool(0, 10, 1), pool(1, 10, 1, **work), pool(2, 0, 0)]
    smfq.load(*(interval(when, QPST=pools, secs=10, **who) for when in (T1, T2) for who in (A, B)))
    busy, _ = smfq.report("buffer-pool-io", "--per", "qsg")
    assert_row(
        busy,
        pool=1,
        reads=120,
        writes=80,
        sync_writes=12,
        ios_per_sec=10,
        pages_written=480,
        reads_per_page_written=0.25,
        old_page_requests=2800,
        new_page_requests=400,
        old_per_new_page=7,
        steals=200,
        hash_changes=44,
        hash_change_pct=22,
        covered_secs=20,
    )


def test_page_sets(smfq):
    where = {"PAGESET": 4, "BUFFERPOOL": 3, "FULL_COUNT": 1}
    first = {
        "TOTAL_PAGES": 1000,
        "UNUSED_PAGES": 100,
        "EXPANSIONS": 1,
        "PAGES_READ_IO": 1,
        "PAGES_READ_IO_TIME_US": 1000,
        "IMW_PAGES_IO": 2,
        "IMW_PAGES_IO_TIME_US": 70,
    }
    second = {
        "TOTAL_PAGES": 2560,
        "UNUSED_PAGES": 1280,
        "EXPANSIONS": 2,
        "PAGES_READ_IO": 9,
        "PAGES_READ_IO_TIME_US": 900,
        "PAGE_WRITE_IO": 5,
        "PAGE_WRITE_IO_TIME_US": 3000,
    }
    smfq.load(interval(T1, QIS1=[where | first, {"PAGESET": 7}]), interval(T2, QIS1=where | second))
    (row,) = smfq.report("page-sets")
    assert_row(
        row,
        pageset=4,
        pool=3,
        size_mb=10,
        peak_used_pct=90,
        times_full=2,
        expansions=2,
        reads=10,
        mean_read_us=190,
        deferred_writes=5,
        mean_deferred_write_us=600,
        sync_writes=2,
        mean_sync_write_us=35,
    )


def test_placement_shares_out_each_pool_and_structure(smfq):
    heavy = private(
        "HEAVY",
        **puts(10),
        **gets(25, 5),
        PUT1_COUNT=5,
        TOTAL_BYTES_PUT=5000,
        MAX_DEPTH=9,
        TOTAL_BYTES_GET=2500,
        GET_PAGESET_COUNT=6,
        PUT_PAGESET_ACCESS_COUNT=2,
        PUT1_PAGESET_ACCESS_COUNT=1,
        GET_PAGESET_ET_US=600,
        PUT_PAGESET_ACCESS_ET_US=20,
        PUT1_PAGESET_ACCESS_ET_US=1,
    )
    smfq.load(
        task(
            T1,
            [
                heavy,
                private("LIGHT", 1, 3, **puts(10), TOTAL_BYTES_PUT=2500, GET_PAGESET_COUNT=1),
                private("IN.ZERO", 0, 0, **puts(1), TOTAL_BYTES_PUT=20),
                private("UNASSIGNED", 0, 0, **gets(3, 0)),
                shared("SHARED", **puts(1), TOTAL_BYTES_PUT=10),
            ],
        )
    )
    first, *rest = smfq.report("placement")
    assert_row(
        first,
        structure=None,
        pool=1,
        pageset=2,
        queue="HEAVY",
        messages=15,
        message_bytes=7500,
        byte_share_pct=75,
        message_calls=40,
        call_share_pct=80,
        pageset_ios=9,
        io_share_pct=90,
        pageset_io_us=621,
        max_depth=9,
    )
    assert cut(rest, "queue", "structure", "pool", "byte_share_pct") == [
        ("LIGHT", None, 1, 25),
        ("IN.ZERO", None, 0, 100),
        ("SHARED", "APP1", None, 100),
    ]
    assert cut(smfq.report("placement", "--pool", 0), "queue") == [("IN.ZERO",)]


def test_puts_to_a_waiting_getter_are_in_the_pool_of_their_queue(smfq):
    queue = {"BASE_NAME": "APP.Q", "PUT_COUNT": 70, "TOTAL_VALID_PUTS": 70}
    stored = queue | {"BUFFERPOOL_ID": 12, "PAGESET_ID": 7}
    smfq.load(task(T1, [queue | {"PUT_WAITING_GETTER_COUNT": 70}]), task(T1, [stored]))
    rows = smfq.report("placement")
    assert cut(rows, "pool", "pageset", "messages", "call_share_pct") == [(12, 7, 140, 100)]
    assert smfq.report("placement", "--pool", 12) == rows
    assert smfq.report("placement", "--pageset", "07") == rows
    assert smfq.report("placement", "--pool", 0) == []
