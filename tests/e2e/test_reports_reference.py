"""The reports on the real dumps, against figures worked out in Python from MQSMFCSV's CSV."""

from collections import defaultdict
from functools import cache

import oracle
import pytest
from figures import assert_has, cut
from test_reference_cells import their_rows

STATISTICS = ["mq8-statistics", "mq8-channels", "mq10-mixed"]
ACCOUNTING = ["mq8-accounting", "mq8-channels", "mq10-mixed"]
CHINIT = ["mq8-channels", "mq10-mixed"]


def value(cell):
    """MQSMFCSV writes -1 for a field that the release lacks."""
    cell = cell.strip()
    return None if cell == "-1" else int(cell) if cell.isdigit() and len(cell) < 20 else cell


@cache
def rows_of(reference, dump, table):
    """Each row also gets its exact `secs`, which MQSMFCSV cuts short, from the record's bytes."""
    rows = [{k: value(v) for k, v in row.items()} for row in their_rows(reference, dump, table)]
    for row, section in zip(rows, oracle.sections(reference, dump)[table]):
        length = oracle.number(section.record, section.others["product"] + 44, 8)
        row["secs"] = length / (4096e6 if table == "QCST" else 1e6)
        row["stamp"] = f"{row['DATE']} {row['TIME'][:8]}"
    return rows


class Group(list):
    def sum(self, *columns):
        values = [row[name] for row in self for name in columns if row[name] is not None]
        return sum(values) if values else None

    def max(self, column):
        return max(row[column] for row in self)

    def ratio(self, above, below, scale=1):
        divisor = self.sum(*below.split())
        return scale * self.sum(*above.split()) / divisor if divisor else None

    def peak_pct(self, part, whole):
        return max(100 * part(row) / row[whole] for row in self if row[whole])


def grouped(rows, *keys):
    groups = defaultdict(Group)
    for row in rows:
        groups[tuple(row[key] for key in ("QMGR", *keys))].append(row)
    return groups


@pytest.fixture
def theirs(reference, dump):
    return lambda table: rows_of(reference, dump, table)


@pytest.fixture
def pairs(loaded, dump):
    """Each row of a report beside its group of MQSMFCSV's rows. Neither has any left over."""

    def get(report, groups, *keys):
        rows = loaded(dump).report(report, "--by", "total")
        assert groups and sorted(cut(rows, "qmgr", *keys)) == sorted(groups)
        return [(row, groups[key]) for row, key in zip(rows, cut(rows, "qmgr", *keys))]

    return get


def only(groups, condition):
    return {key: group for key, group in groups.items() if condition(group)}


def seconds(rows, qmgr):
    return sum({row["TIME"]: row["secs"] for row in rows if row["QMGR"] == qmgr}.values())


@pytest.mark.parametrize("dump", ["mq8-accounting", *STATISTICS])
def test_inventory(reference, loaded, dump):
    sections = oracle.sections(reference, dump)
    counted = defaultdict(int)
    for row in loaded(dump).report("inventory"):
        counted[row["table_name"]] += row["table_rows"]
    assert {t: n for t, n in counted.items() if n} == {t: len(s) for t, s in sections.items() if s}


@pytest.mark.parametrize("dump", ["mq10-mixed"])
def test_qsg_map_from_mq_10(theirs, pairs):
    for row, g in pairs("qsg-map", grouped(theirs("QMST") + theirs("WTID"))):
        assert_has(
            row, qsg=g.max("QSG") or None, membership="member" if g.max("QSG") else "no group"
        )


def test_qsg_map_before_mq_10(reference, loaded):
    (name,) = {row["QSG_NAME"] for row in rows_of(reference, "mq8-channels", "QCCT")}
    assert cut(loaded("mq8-channels").report("qsg-map"), "qsg", "membership") == [(name, "member")]
    assert cut(loaded("mq8-statistics").report("qsg-map"), "membership") == [("group unknown",)]


@pytest.mark.parametrize("dump", STATISTICS)
def test_api_volume(theirs, pairs):
    verbs = "OPEN CLOSE GET PUT PUT1 INQ SET CB CTL SUB SUBREQ STATUS"
    for row, g in pairs("api-volume", grouped(theirs("QMST"))):
        assert_has(
            row,
            calls=g.sum(*verbs.split()),
            calls_per_sec=g.ratio(verbs, "secs"),
            controls=g.sum("CTL"),
            puts_per_sec=g.ratio("PUT PUT1", "secs"),
            persistent_puts=g.sum("PERSPUTS"),
            nonpersistent_bytes=g.sum("NONPERSPUTBYTES"),
            covered_secs=g.sum("secs"),
        )


@pytest.mark.parametrize("dump", STATISTICS)
def test_data_manager(theirs, pairs):
    both = [calls | data for calls, data in zip(theirs("QMST"), theirs("QIST"), strict=True)]
    for row, g in pairs("data-manager", grouped(both)):
        assert_has(
            row,
            gets=g.sum("GET"),
            data_gets_per_get=g.ratio("MSG_GET", "GET"),
            data_puts_per_put=g.ratio("MSG_PUT", "PUT PUT1"),
            objects_created=g.sum("OBJECT_CREATE"),
        )


@pytest.mark.parametrize("dump", STATISTICS)
def test_buffer_pools_and_their_io(theirs, pairs):
    pools = only(grouped(theirs("QPST"), "BUFFERPOOL"), lambda g: g.max("BUFFER_COUNT"))
    for row, g in pairs("buffer-pools", pools, "pool"):
        used = g.peak_pct(lambda r: r["BUFFER_COUNT"] - r["LOWEST_STEALABLE"], "BUFFER_COUNT")
        assert_has(
            row, buffers=g.max("BUFFER_COUNT"), peak_used_pct=used, sync_writes=g.sum("SYNC_WRITES")
        )
    for row, g in pairs("buffer-pool-io", pools, "pool"):
        assert_has(
            row,
            ios_per_sec=g.sum("DASD_READ", "DASD_WRITE") / seconds(theirs("QPST"), row["qmgr"]),
            old_per_new_page=g.ratio("GETP_OLD_REQUESTS", "GETP_NEW_REQUESTS"),
            reads_per_page_written=g.ratio("DASD_READ", "PAGES_WRITTEN"),
            hash_change_pct=g.ratio("BUFFER_STEALS_HASH_CHANGES", "BUFFER_STEALS", 100),
        )


@pytest.mark.parametrize("dump", ["mq10-mixed"])
def test_page_sets(theirs, pairs):
    sets = only(grouped(theirs("QIS1"), "PAGESET"), lambda g: g.max("TOTAL_PAGES"))
    for row, g in pairs("page-sets", sets, "pageset"):
        assert_has(
            row,
            pool=g.max("BUFFERPOOL"),
            size_mb=g.max("TOTAL_PAGES") * 4096 / 2**20,
            peak_used_pct=g.peak_pct(lambda r: r["TOTAL_PAGES"] - r["UNUSED_PAGES"], "TOTAL_PAGES"),
            mean_read_us=g.ratio("PAGES_READ_IO_TIME_US", "PAGES_READ_IO"),
            mean_deferred_write_us=g.ratio("PAGE_WRITE_IO_TIME_US", "PAGE_WRITE_IO"),
        )


@pytest.mark.parametrize("dump", STATISTICS)
def test_log(theirs, pairs):
    for row, g in pairs("log", grouped(theirs("QJST"))):
        assert_has(
            row,
            mb_per_sec=g.ratio("IO_CI_1_1 IO_CI_1_2", "secs", 4096 / 2**20),
            checkpoints_per_hour=g.ratio("CHECKPOINTS", "secs", 3600),
            busy_pct=100 - g.ratio("WRITER_IDLE_TIME", "secs", 100 / 1e6),
            active_reads=g.sum("LOG_READ_ACTIVE_LOG"),
        )


def test_log_is_half_of_what_log_ci_says_with_two_copies(loaded):
    (row,) = loaded("mq8-statistics").report("log", "--by", "total")
    assert_has(row, written_mb=297392 / 2 * 4096 / 2**20)
    assert round(row["checkpoints_per_hour"]) == 22


@pytest.mark.parametrize("dump", STATISTICS)
def test_log_latency(theirs, pairs):
    copies = {
        (*key, n): g
        for key, g in grouped(theirs("QJST")).items()
        for n in (1, 2)
        if g.sum(f"IO_COUNT_{n}_1", f"IO_COUNT_{n}_2")
    }
    for row, g in pairs("log-latency", copies, "log_copy"):
        n = row["log_copy"]
        assert_has(
            row,
            mean_single_page_us=g.ratio(f"IO_TOTAL_TIME_{n}_1_US", f"IO_COUNT_{n}_1"),
            mean_multiple_page_us=g.ratio(f"IO_TOTAL_TIME_{n}_2_US", f"IO_COUNT_{n}_2"),
            max_single_page_us=g.max(f"IO_MAX_DURATION_{n}_1_US") or None,
        )


@pytest.mark.parametrize("dump", STATISTICS)
def test_cf_structures(theirs, pairs):
    calls = "IXLLSTE_CALLS IXLLSTM_CALLS"
    structures = only(
        grouped(theirs("QEST"), "STRUCTURE_NAME"),
        lambda g: g.max("QSG").strip(".") or g.sum(*calls.split(), "MAX_IN_USE_ENTRIES"),
    )
    for row, g in pairs("cf-structures", structures, "structure"):
        assert_has(
            row,
            cf_calls_per_sec=g.sum(*calls.split()) / seconds(theirs("QMST"), row["qmgr"]),
            redrive_pct=g.ratio("IXLLSTE_REDRIVES IXLLSTM_REDRIVES", calls, 100),
            mean_multiple_entry_us=g.ratio("IXLLSTM_CALLS_TIME_US", "IXLLSTM_CALLS"),
            peak_entries=g.max("MAX_IN_USE_ENTRIES"),
        )


@pytest.mark.parametrize("dump", ["mq8-channels"])
def test_smds(theirs, pairs):
    for row, g in pairs("smds", grouped(theirs("QESD"), "STRUCTURE"), "structure"):
        assert_has(
            row,
            size_blocks=g.max("BLOCKS_MSG_DATA"),
            buffers=g.max("BUFFER_TOTAL"),
            peak_used_pct=g.peak_pct(lambda r: r["MAX_USED_BLOCKS"], "BLOCKS_MSG_DATA"),
        )


@pytest.mark.parametrize("dump", STATISTICS)
def test_db2_and_pubsub(theirs, pairs):
    for row, g in pairs("db2", grouped(theirs("Q5ST"))):
        assert_has(
            row,
            peak_queued_requests=g.max("MAX_REQUEST_QUEUE_DEPTH"),
            definition_lists=g.sum("LIST_REQUESTS"),
            mean_definition_read_us=g.ratio("THREAD_READ_ELAPSED_US", "READ_REQUESTS"),
            mean_read_sql_us=g.ratio("SQL_READ_ELAPSED_US", "READ_REQUESTS"),
        )
    for row, g in pairs("pubsub", grouped(theirs("QTST"))):
        assert_has(
            row, api_publications=g.sum("PUBS_TOTAL_API"), subscriptions=g.sum("TOTAL_SUBS_COUNT")
        )


@pytest.mark.parametrize("dump", ["mq10-mixed"])
def test_storage(theirs, pairs):
    regions, chinits = grouped(theirs("QSRS")), grouped(theirs("QCCT"))
    for row, g in pairs("storage", grouped(theirs("QSST"))):
        assert_has(row, contractions=g.sum("SOS_CONTRACTIONS"), chinit_peak_64_pct=None)
        if region := regions.get((row["qmgr"],)):
            used = [r["USER_31_ALLOC"] + r["SYSTEM_31_ALLOC"] for r in region]
            assert_has(
                row,
                peak_31_mb=max(used) / 2**20,
                growth_31_mb=(used[-1] - used[0]) / 2**20,
                peak_user_31_pct=region.peak_pct(lambda r: r["USER_31_ALLOC"], "REGION_31_SIZE"),
            )
        chinit = chinits.get((row["qmgr"],))
        assert_has(row, chinit_peak_64_mb=chinit and chinit.max("STORAGE_USAGE_64"))


@pytest.mark.parametrize("dump", CHINIT)
def test_channel_headroom(theirs, pairs):
    for row, g in pairs("channel-headroom", grouped(theirs("QCCT"))):
        assert_has(
            row,
            peak_active_pct=g.peak_pct(lambda r: r["ACTIVE_CHL_HIGH_WATER"], "ACTIVE_CHL_MAX"),
            peak_current_channels=g.max("CURRENT_CHL_HIGH_WATER"),
        )


@pytest.mark.parametrize("dump", CHINIT)
@pytest.mark.parametrize("kind, table", [("adapter", "QCTADP"), ("dispatcher", "QCTDSP")])
def test_chinit_tasks(theirs, loaded, dump, kind, table):
    rows = [row for row in loaded(dump).report("chinit-tasks") if row["task_type"] == kind]
    tasks = grouped(theirs(table), "TASK_INDEX")
    assert tasks and sorted(cut(rows, "qmgr", "task_index")) == sorted(tasks)
    for row in rows:
        g = tasks[row["qmgr"], row["task_index"]]
        assert_has(
            row,
            requests=g.sum("REQUEST_COUNT"),
            busy_pct=g.ratio("TASK_ELAPSED_TIME_US", "TASK_ELAPSED_TIME_US TASK_WAIT_TIME_US", 100),
            cpu_per_request_us=g.ratio("TASK_CPU_TIME_US", "REQUEST_COUNT"),
        )


def test_the_known_gets_of_the_channel_dump(loaded):
    program = loaded("mq8-channels")
    rows = program.report("valid-gets")
    assert cut(rows, "queue", "gets", "valid_gets", "valid_pct") == [
        ("ELKINSC.CLIENT.TEST", 1122, 1100, 98.04)
    ]
    for name in ["cf-gets", "cf-gets-by-task", "cf-calls"]:
        result = program.run("report", name)
        assert len(result.stdout.splitlines()) == 1 and "all private" in result.stderr


@pytest.mark.parametrize("dump", ACCOUNTING)
def test_queue_summary(theirs, pairs):
    cpu = "OPEN_CT_US CLOSE_CT_US GET_CT_US PUT_CT_US PUT1_CT_US"
    messages = "TOTAL_VALID_PUTS TOTAL_VALID_GETS"
    for row, g in pairs("queue-summary", grouped(theirs("WQ"), "BASE_NAME"), "queue"):
        assert_has(
            row,
            gets=g.sum("GET_COUNT"),
            puts=g.sum("PUT_COUNT", "PUT1_COUNT"),
            cpu_us=g.sum(*cpu.split()),
            cpu_per_message_us=g.ratio(cpu, messages),
            mean_message_bytes=g.ratio("TOTAL_BYTES_PUT TOTAL_BYTES_GET", messages),
            max_depth=g.max("MAX_DEPTH"),
        )


@pytest.mark.parametrize("dump", ["mq8-channels"])
def test_the_reports_on_one_queue(theirs, pairs):
    queues = grouped(theirs("WQ"), "BASE_NAME")
    ((row, g),) = pairs("time-on-queue", queues, "queue")
    assert_has(
        row,
        mean_queued_us=g.ratio("TOTAL_TIME_ON_QUEUE_US", "GET_VALID"),
        max_queued_us=g.max("MAX_TIME_ON_QUEUE_US"),
    )
    ((row, g),) = pairs("placement", queues, "queue")
    assert_has(
        row,
        pool=g.max("BUFFERPOOL_ID"),
        pageset=g.max("PAGESET_ID"),
        message_bytes=g.sum("TOTAL_BYTES_PUT", "TOTAL_BYTES_GET"),
    )
    ((row, g),) = pairs("churn", queues, "queue")
    assert_has(row, tasks=len(g), open_cpu_us=g.sum("OPEN_CT_US", "CLOSE_CT_US"))
    ((row, g),) = pairs("consumers", queues, "queue")
    seen = [r["stamp"] for r in g if r["GET_COUNT"]]
    assert_has(row, valid_gets=g.sum("TOTAL_VALID_GETS"), first_seen=min(seen), last_seen=max(seen))


@pytest.mark.parametrize("dump", ["mq10-mixed"])
def test_dynamic_queues_fold_and_are_not_placed_in_pool_0(theirs, loaded, dump):
    rows = loaded(dump).report("valid-gets", "--fold", "SYSTEM.MANAGED.")
    assert cut(rows, "queue", "gets") == [
        ("SYSTEM.MANAGED.*", Group(theirs("WQ")).sum("GET_COUNT"))
    ]
    assert loaded(dump).report("placement") == []


def total(rows, column):
    return sum(row[column] for row in rows)


@pytest.mark.parametrize("dump", ACCOUNTING)
def test_applications_add_up_to_all_tasks_and_queues(theirs, loaded, dump):
    tasks, queues = Group(theirs("WTAS")), Group(theirs("WQ"))
    verbs = ["OPEN", "CLOSE", "GET", "PUT", "PUT1", "INQ", "SET", "CALLBACK"]
    others = ["COMMIT", "BACKOUT", "PREPARE", "OTHER_MQI", "SUBSCRIBE", "SUBREQ", "MQCTL", "MQSTAT"]
    cpu = tasks.sum(*(f"{verb}_CT_US" for verb in others), "MQCTL_CPU_US", "TOPIC_CT_US")
    cpu += queues.sum(*(f"{verb}_CT_US" for verb in verbs))
    assert total(loaded(dump).report("application-cost"), "cpu_us") == cpu
    rows = loaded(dump).report("commits")
    assert total(rows, "commits") == tasks.sum("COMMIT_COUNT")
    assert total(rows, "commit_us") == tasks.sum("COMMIT_ET_US")
    assert total(rows, "backouts") == tasks.sum("BACKOUT_COUNT")
    assert {row["backout_pct"] for row in rows} == {0}


@pytest.mark.parametrize("dump", ["mq10-mixed"])
def test_no_latch_time_of_mq_10_is_suspect(theirs, loaded, dump):
    rows = loaded(dump).report("latches")
    for n in range(1, 33):
        waits = Group(theirs("WTAS")).sum(f"LATCH_WAIT_COUNT_{n}")
        assert total([row for row in rows if row["latch_class"] == n], "waits") == waits
    assert total(rows, "suspect_waits") == 0
    assert 0 < total(rows, "wait_us") < 1e6


@pytest.mark.parametrize("dump", ["mq8-channels"])
def test_channels_and_clients(theirs, pairs, loaded, dump):
    ((row, g),) = pairs("channels", grouped(theirs("QCST"), "CHL_NAME"), "channel")
    assert_has(
        row,
        client_calls=g.sum("MSG_ALL_COUNT"),
        messages=None,
    )
    # The intervals overlap by some milliseconds, which smfq counts once.
    # Besides the channel's own intervals, the queue manager was idle for 32 seconds with no puts.
    idle = [r for r in theirs("QMST") if int(r["PUT"]) + int(r["PUT1"]) == 0]
    rate = g.sum("BYTES_SENT", "BYTES_RECEIVED") / seconds([*g, *idle], row["qmgr"])
    assert row["network_bytes_per_sec"] == pytest.approx(rate, rel=1e-4)
    partners = grouped(g, "REMOTE_QMGR_OR_APP").values()
    expected = [
        (len({r["START_TIME"] for r in p}), p.sum("BYTES_SENT", "BYTES_RECEIVED")) for p in partners
    ]
    rows = loaded(dump).report("clients")
    assert sorted(cut(rows, "unencrypted_instances", "network_bytes")) == sorted(expected)


@pytest.mark.parametrize("dump", ACCOUNTING)
def test_chargeback(theirs, pairs):
    bands = ["0TO99", "100TO999", "1000TO9999", "10000"]
    calls = " ".join(f"{verb}_LEN_{band}" for verb in ("PUTS", "GETS") for band in bands)
    connections = grouped(theirs("QMAC"), "CONNECTION_NAME")
    for row, g in pairs("chargeback", connections, "connection_name"):
        assert_has(
            row,
            records=len(g),
            cpu_us=g.sum("CPU_TIME_US"),
            cpu_per_call_us=g.ratio("CPU_TIME_US", calls),
            tiny_puts=g.sum("PUTS_LEN_0TO99"),
        )


def test_the_backouts_with_which_real_channels_end_raise_no_alarm(loaded, tmp_path):
    rules = tmp_path / "rules.csv"
    for dump in CHINIT:
        for uncounted, is_raised in [(0, True), (2, False)]:
            rules.write_text(
                f"rule,setting,value\nbackouts,min_units,1\nbackouts,per_channel_end,{uncounted}\n"
            )
            found = cut(loaded(dump).rows("check", "--rules", rules), "rule", "severity")
            assert (("backouts", "warning") in found) == is_raised
