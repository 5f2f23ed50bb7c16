"""The reports on the coupling facility, against arithmetic on built records."""

from datetime import datetime, timedelta

import pytest
from figures import assert_has, assert_row, cut
from records import channel, cics, interval, task
from workload import SCROLLED, T1, T2, T3, A, B, cf, gets, private, puts, shared


STRUCTURE = {
    "STRUCTURE_NAME": "APP1",
    "IXLLSTE_CALLS": 100,
    "IXLLSTM_CALLS": 400,
    "IXLLSTE_REDRIVES": 5,
    "IXLLSTM_REDRIVES": 120,
    "IXLLSTE_CALLS_TIME_US": 1000,
    "IXLLSTM_CALLS_TIME_US": 8000,
    "STRUCTURE_FULL": 1,
    "MAX_IN_USE_ENTRIES": 70,
    "MAX_IN_USE_ELEMENTS": 300,
}


def test_cf_structures_add_the_calls_of_members_but_not_the_entries(smfq):
    smfq.load(
        interval(T1, QEST=STRUCTURE, secs=10, **A),
        interval(T1, QEST=STRUCTURE | {"MAX_IN_USE_ENTRIES": 75}, secs=10, **B),
    )
    (row,) = smfq.report("cf-structures", "--per", "qsg")
    assert_row(
        row,
        structure="APP1",
        cf_calls=1000,
        cf_calls_per_sec=100,
        redrives=250,
        redrive_pct=25,
        mean_cf_call_us=18,
        single_entry_calls=200,
        single_entry_redrives=10,
        single_entry_redrive_pct=5,
        mean_single_entry_us=10,
        multiple_entry_calls=800,
        multiple_entry_redrives=240,
        multiple_entry_redrive_pct=30,
        mean_multiple_entry_us=20,
        times_full=2,
        peak_entries=75,
        peak_elements=300,
        covered_secs=10,
    )


def test_structures_of_one_name_stay_apart_between_groups_and_without_one(smfq):
    owners = [A, {"qmgr": "MQ0C", "qsg": "QSG2"}, {"qmgr": "OLD1"}, {"qmgr": "OLD2"}]
    smfq.load(
        *(interval(T1, QEST=STRUCTURE, **who) for who in owners),
        interval(T1, QEST={"STRUCTURE_NAME": "CSQ_ADMIN"}, qmgr="SOLO", qsg=""),
    )
    assert cut(smfq.report("cf-structures", "--per", "qsg"), "qsg", "qmgr", "cf_calls") == [
        (None, "OLD1", 500),
        (None, "OLD2", 500),
        ("QSG1", None, 500),
        ("QSG2", None, 500),
    ]


@pytest.mark.parametrize("filters", [[], ["--structure", "APP1"]])
def test_a_rate_includes_the_intervals_that_do_not_list_the_structure(smfq, filters):
    admin = {"STRUCTURE_NAME": "CSQ_ADMIN"}
    smfq.load(
        interval(T1, QEST=[admin, STRUCTURE], secs=10, **A), interval(T2, QEST=admin, secs=40, **A)
    )
    assert_has(smfq.report("cf-structures", *filters)[0], cf_calls_per_sec=10, covered_secs=50)


def test_smds(smfq):
    work = {
        "STRUCTURE": "APP1",
        "FAILED_ALLOCATES": 1,
        "BUFFER_TOTAL": 100,
        "WAITED_FOR_POOL": 2,
        "POOL_WAIT_TIME_US": 300,
        "WAITED_FOR_BUFFER": 5,
        "BUFFER_WAIT_TIME": 400,
        "TOTAL_READ_REQUESTS": 50,
        "READ_SAVED": 20,
        "WRITE_REQUESTS": 4,
        "WRITE_IO_TIME_US": 1000,
        "READ_REQUESTS": 10,
        "READ_IO_TIME_US": 2000,
        "OTHER_READ_REQUESTS": 20,
        "OTHER_READ_IO_TIME_US": 7000,
    }
    small = {"BLOCKS_MSG_DATA": 200, "MAX_USED_BLOCKS": 170, "POOL_MAX_WAITERS": 6}
    grown = {"BLOCKS_MSG_DATA": 400, "MAX_USED_BLOCKS": 200, "POOL_MAX_WAITERS": 2}
    smfq.load(
        interval(T1, QESD=[work | small | {"BUFFER_MIN_FREE": 3}, {"STRUCTURE": "NOSMDS"}]),
        interval(T2, QESD=work | grown | {"BUFFER_MIN_FREE": 50}),
    )
    (row,) = smfq.report("smds")
    assert_row(
        row,
        structure="APP1",
        size_blocks=400,
        peak_used_pct=85,
        failed_allocations=2,
        buffers=100,
        lowest_free_buffers=3,
        buffer_waits=4,
        buffer_wait_us=600,
        peak_waiters=6,
        read_requests=100,
        saved_reads=40,
        saved_read_pct=40,
        writes=8,
        mean_write_us=250,
        mean_read_us=300,
        mean_busy_buffer_us=80,
    )


def test_db2(smfq):
    work = {
        "MAX_REQUEST_QUEUE_DEPTH": 5,
        "DEADLOCK_TIMEOUTS": 1,
        "DB2_TASK_ABENDS": 2,
        "READ_REQUESTS": 10,
        "THREAD_READ_ELAPSED_US": 9000,
        "SQL_READ_ELAPSED_US": 6000,
        "THREAD_READ_MAX_US": 4000,
        "LIST_REQUESTS": 4,
        "THREAD_LIST_ELAPSED_US": 2000,
        "WRITE_REQUESTS": 1,
        "UPDATE_REQUESTS": 20,
        "DELETE_REQUESTS": 300,
        "DB2_BLOB_INSERTS": 7,
        "BLOB_THREAD_INSERT_ELAPSED_US": 14000,
        "DB2_BLOB_SELECTS": 8,
        "BLOB_THREAD_SELECT_ELAPSED_US": 720,
        "DB2_BLOB_DELETES": 2,
        "BLOB_THREAD_DELETE_ELAPSED_US": 50,
        "REQUEST_REQUEUES": 9,
        "THREAD_UPDATE_ELAPSED_US": 6420,
        "SCST_SELECTS": 3,
        "SSKT_DELETES": 1,
        "SCST_THREAD_SELECT_ELAPSED_US": 100,
        "SSKT_THREAD_UPDATE_ELAPSED_US": 60,
    }
    more = {
        "MAX_REQUEST_QUEUE_DEPTH": 3,
        "READ_REQUESTS": 30,
        "THREAD_READ_ELAPSED_US": 3000,
        "SQL_READ_ELAPSED_US": 2000,
        "THREAD_READ_MAX_US": 200,
    }
    smfq.load(interval(T1, Q5ST=work), interval(T2, Q5ST=more))
    (row,) = smfq.report("db2")
    assert_row(
        row,
        peak_queued_requests=5,
        deadlocks=1,
        task_abends=2,
        definition_reads=40,
        mean_definition_read_us=300,
        mean_read_sql_us=200,
        mean_read_queuing_us=100,
        max_definition_read_us=4000,
        definition_lists=4,
        mean_definition_list_us=500,
        definition_changes=321,
        blob_inserts=7,
        mean_blob_insert_us=2000,
        blob_selects=8,
        requeued_requests=9,
        mean_definition_change_us=20,
        mean_channel_request_us=40,
        mean_blob_select_us=90,
        mean_blob_delete_us=25,
        mean_blob_other_us=None,
    )


def test_cf_gets(smfq):
    barren = shared("BARREN", **gets(10, 0), **cf("GET_READLIST", 10, 1))
    smfq.load(
        task(T1, [SCROLLED, private("PRIVATE", **gets(1, 1)), barren], **A),
        task(T3, [SCROLLED | {"MAX_DEPTH": 700}], **B),
    )
    scrolled, unmoved = smfq.report("cf-gets", "--per", "qsg")
    assert_row(
        scrolled,
        structure="APP1",
        queue="Q",
        index_type="CorrelId",
        gets=200,
        valid_gets=8,
        valid_pct=4,
        readlists=6000,
        moves=8,
        readlists_per_get=30,
        readlists_per_move=750,
        sync_readlists=5800,
        sync_readlist_us=22000,
        async_readlists=200,
        async_readlist_us=14000,
        sync_moves=6,
        sync_move_us=42,
        async_moves=2,
        async_move_us=180,
        max_depth=700,
        selector_opens=2,
        max_selector_bytes=40,
    )
    assert_has(unmoved, readlists_per_get=1, readlists_per_move=None)


def test_cf_gets_by_task_has_the_42_columns_with_the_move_times_corrected(smfq):
    work = {
        "COMMIT_COUNT": 1,
        "COMMIT_ET_US": 2,
        "COMMIT_CT_US": 3,
        "BACKOUT_COUNT": 4,
        "BACKOUT_ET_US": 5,
        "BACKOUT_CT_US": 6,
        "CF_STE_CALL_COUNT": 7,
        "CF_STM_CALL_COUNT": 8,
        "CF_STE_REDRIVE_COUNT": 9,
        "CF_STM_REDRIVE_COUNT": 10,
        "CF_STE_ELAPSED_US": 11,
        "CF_STM_ELAPSED_US": 12,
    }
    queue = SCROLLED | {
        "OPEN_NAME": "ALIAS",
        "GET_CT_US": 13,
        "GET_ET_US": 14,
        "GET_DEST_ANY_COUNT": 15,
        "GET_DEST_SPECIFIC_COUNT": 85,
    }
    # A correlator starts with the task's start, as a clock: 4096 units to the microsecond.
    started = (datetime(2025, 3, 4, 9, 30) - datetime(1900, 1, 1)) // timedelta(microseconds=1)
    correlator = f"{started * 4096:016X}{0xAB:016X}"
    smfq.load(task(T1, [queue, private(**gets(1, 1))], channel("APP", "host"), work, correlator))
    (row,) = smfq.report("cf-gets-by-task")
    assert len(row) == 42
    assert_row(
        row,
        date1="2025-03-04",
        time1="10:10:00.000000",
        lpar="SYSA",
        qmgr="MQ01",
        correlid=correlator,
        chl_name="APP",
        connection_name="host",
        commit_count=1,
        commit_et=2,
        commit_cpu=3,
        backout_count=4,
        backout_et=5,
        backout_cpu=6,
        task_start_date="2025-03-04",
        task_start_time="09:30:00.000000",
        single_entry_call_count=7,
        multiple_entry_call_count=8,
        single_entry_redrives=9,
        multiple_entry_redrives=10,
        single_entry_et=11,
        multiple_entry_et=12,
        open_name="ALIAS",
        base_name="Q",
        get_count=100,
        valid_get_count=4,
        get_cpu=13,
        get_et=14,
        mqget_any_count=15,
        mqget_specific_count=85,
        max_queue_depth=500,
        selector_count=1,
        selector_max_len=40,
        cfreadlist_count=3000,
        cfsync_readlist_count=2900,
        cfsync_readlist_et=11000,
        cfasync_readlist_count=100,
        cfasync_readlist_et=7000,
        cfgetmove_count=4,
        cfsync_getmove_count=3,
        cfsync_getmove_et=21,
        cfasync_getmove_count=1,
        cfasync_getmove_et=90,
    )


def test_cf_calls_sets_each_request_against_all_calls_of_its_verb(smfq):
    others = (
        {"OPEN_COUNT": 2, "CLOSE_COUNT": 4, "PUT_COUNT": 5, "PUT1_COUNT": 10}
        | cf("OPEN_READ", 20, 1)
        | cf("CLOSE_STOPMON", 16, 1)
        | cf("PUT_NEW", 15, 1)
        | cf("PUT1_WRITE", 10, 1)
    )
    smfq.load(task(T1, [SCROLLED | others]), task(T3, [shared(**gets(100, 0))]))
    first, *rest = smfq.report("cf-calls")
    assert_row(
        first,
        structure="APP1",
        queue="Q",
        verb="GET",
        request="READLIST",
        cf_calls=3000,
        verb_calls=200,
        cf_calls_per_verb=15,
        sync_calls=2900,
        sync_us=11000,
        mean_sync_us=11000 / 2900,
        async_calls=100,
        async_us=7000,
        mean_async_us=70,
        async_pct=100 / 30,
    )
    assert cut(rest, "verb", "request", "cf_calls_per_verb") == [
        ("OPEN", "READ", 10),
        ("CLOSE", "STOPMON", 4),
        ("PUT", "NEW", 3),
        ("PUT1", "WRITE", 1),
        ("GET", "MOVE", 0.02),
    ]


def test_cf_commit_calls(smfq):
    work = {"COMMIT_COUNT": 10, "PREPARE_COUNT": 4} | cf("CMIT_DELETE", 30, 150, 10, 800)
    smfq.load(
        task(T1, [shared("Q1"), shared("Q2")], cics("PAY1"), work | cf("PREP_WRITE", 12, 60)),
        task(T3, [], cics("PAY1"), {"COMMIT_COUNT": 10}),
    )
    commit, prepare = smfq.report("cf-commit-calls")
    assert_row(
        commit,
        application="PAY1",
        verb="CMIT",
        request="DELETE",
        cf_calls=40,
        verb_calls=20,
        cf_calls_per_verb=2,
        sync_calls=30,
        sync_us=150,
        mean_sync_us=5,
        async_calls=10,
        async_us=800,
        mean_async_us=80,
        async_pct=25,
    )
    assert_has(prepare, verb="PREP", request="WRITE", cf_calls_per_verb=3)


def test_member_skew(smfq):
    busy = shared(**puts(30), **gets(70, 60), GET_CT_US=500, PUT_CT_US=150, PUT1_CT_US=50)
    smfq.load(
        task(T1, [busy, private("OWN", **puts(1000))], **A),
        task(T1, [shared(**puts(10), GET_CT_US=270, OPEN_CT_US=20, CLOSE_CT_US=10)], **B),
        task(T1, [shared(**puts(8))], qmgr="MQ0C", qsg="QSG2"),
        task(T1, [shared(**puts(1000))], qmgr="OLD1"),
    )
    most, *rest = smfq.report("member-skew")
    assert_row(
        most,
        qmgr="MQ0A",
        queue="Q",
        structure="APP1",
        members=2,
        messages=90,
        message_share_pct=90,
        excess_messages=40,
        valid_puts=30,
        put_share_pct=75,
        valid_gets=60,
        get_share_pct=100,
        cpu_us=700,
        cpu_share_pct=70,
    )
    assert cut(rest, "qmgr", "message_share_pct") == [("MQ0C", 100), ("MQ0B", 10)]
    assert_has(
        smfq.report("member-skew", "--per", "qsg")[0], messages=100, message_share_pct=90, members=2
    )


def test_smds_does_not_blame_the_trace_alone_for_having_no_rows(sample):
    assert "only where a structure offloads" in sample.run("report", "smds").stderr
