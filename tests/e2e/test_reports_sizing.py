"""Sizing, configuration and unused queues, against arithmetic on built records."""

from datetime import date, datetime, timedelta

import pytest
from conftest import Smfq
from figures import assert_has, assert_row, cut
from records import interval, task
from workload import A, B, gets, private, puts

FIRST = date(2025, 1, 6)
DAYS = 42
MB = 256  # Pages.
INTERVAL_US = 1800 * 10**6


def at_noon(day, **sections):
    return interval(f"{FIRST + timedelta(days=day)} 12:00", **sections)


def pool(number, size, used, **fields):
    return {"BUFFERPOOL": number, "BUFFER_COUNT": size, "LOWEST_STEALABLE": size - used, **fields}


def busy(*percents):
    return [
        {"TASK_ELAPSED_TIME_US": share, "TASK_WAIT_TIME_US": INTERVAL_US - share}
        for share in (percent * INTERVAL_US // 100 for percent in percents)
    ]


def sized(day):
    return {
        "QPST": [pool(1, 20000, 15300), pool(2, 900000, 850), pool(3, 20000, 8500)],
        "QIS1": {"PAGESET": 4, "TOTAL_PAGES": 900 * MB, "UNUSED_PAGES": (700 - 2 * day) * MB},
        "QJST": {"ACTIVE_LOG_CI": 500 * MB, "COPY1_NEW_LOGS": 2},
        "QEST": [
            {"STRUCTURE_NAME": "APP1", "MAX_IN_USE_ENTRIES": 8000, "MAX_IN_USE_ELEMENTS": 40000}
        ],
        "QESD": {"STRUCTURE": "APP1", "BLOCKS_MSG_DATA": 1000, "MAX_USED_BLOCKS": 900},
        "QQST": {"QUEUE": "O'HARE", "STRUCTURE": "APP1", "QUEUE_DEPTH_HIGH_WATER": 4800},
        "QSRS": {"REGION_31_SIZE": 1500 << 20, "USER_31_ALLOC": 1400 << 20},
        "QCCT": {
            "CURRENT_CHL_HIGH_WATER": 360,
            "CURRENT_CHL_MAX": 400,
            "ACTIVE_CHL_HIGH_WATER": 100,
            "ACTIVE_CHL_MAX": 400,
            "STORAGE_USAGE_64": 300,
            "STORAGE_LIMIT_64": 17592186040320,
        },
        "QCTADP": busy(80, 40, 20, 5),
        "QCTDSP": busy(10, 10),
        "QCTSSL": busy(90, 85),
    }


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    smfq = Smfq(tmp_path_factory.mktemp("sizing"))
    smfq.load(*(at_noon(day, **sized(day), **A) for day in range(DAYS)))
    limits = "resource,object,limit\nactive log,,8000\nentries,APP1,9000\nqueue depth,*,5000\n"
    smfq.run("load", "--limits", smfq.write("limits.csv", limits))
    return smfq


def sizes(smfq, *options):
    return {(row["resource"], row["object"]): row for row in smfq.report("sizing", *options)}


@pytest.fixture(scope="module")
def rows(site):
    return sizes(site)


def test_a_size_is_the_peak_and_the_growth_and_headroom(site, rows):
    assert_row(
        rows["page set", 4],
        resource="page set",
        object=4,
        current=900,
        needed=282 + 2 * 365,
        recommended=1270,
        unit="MB",
        reason="Over 42 days the peak was 282 MB, and growth of 2 a day adds 730 in 365 days."
        " It is forecast to reach its limit on 2025-12-22."
        " 1,012 and a quarter for headroom (our rule), rounded up, is 1,270.",
        verdict="enlarge",
        command="ALTER PSID(4) EXPAND(SYSTEM)",
        needed_pct=100 * 1012 / 900,
    )
    soon = sizes(site, "--horizon", "90d")["page set", 4]
    assert_has(soon, needed=282 + 2 * 90, recommended=900, verdict="enough", command=None)
    site.run("report", "sizing", "--horizon", "soon", code=2)


@pytest.mark.parametrize(
    "resource, name, figures, verdict, command",
    [
        ("buffer pool", 1, (20000, 18000, 23000), "enlarge", "ALTER BUFFPOOL(1) BUFFERS(23000)"),
        ("buffer pool", 2, (900000, 1000, 10000), "reduce", "ALTER BUFFPOOL(2) BUFFERS(10000)"),
        ("buffer pool", 3, (20000, 10000, 20000), "enough", None),
        ("active log", None, (8000, 12000, 24000), "enlarge", None),
        ("structure entries", "APP1", (9000, 8000, 10000), "enlarge", None),
        ("structure elements", "APP1", (None, 40000, 50000), "unknown", None),
        (
            "SMDS",
            "APP1",
            (1000, 900, 1125),
            "enlarge",
            "ALTER SMDS(MQ0A) CFSTRUCT(APP1) DSEXPAND(YES)",
        ),
        (
            "queue depth",
            "O'HARE",
            (5000, 4800, 6000),
            "enlarge",
            "ALTER QLOCAL('O''HARE') MAXDEPTH(6000) QSGDISP(SHARED)",
        ),
        ("current channels", None, (400, 360, 450), "enlarge", "ALTER QMGR MAXCHL(450)"),
        ("active channels", None, (400, 100, 400), "enough", None),
        ("adapters", None, (4, 5, 7), "enlarge", "ALTER QMGR CHIADAPS(7)"),
        ("dispatchers", None, (2, 8, 10), "enlarge", "ALTER QMGR CHIDISPS(10)"),
        ("TLS tasks", None, (2, 3, 4), "enlarge", "ALTER QMGR SSLTASKS(4)"),
        ("storage", None, (1500, 1400, None), "enlarge", None),
        ("CHINIT storage", None, (None, 300, None), "enough", None),
    ],
)
def test_each_resource_has_its_rule(rows, resource, name, figures, verdict, command):
    names = "current", "needed", "recommended", "verdict", "command"
    assert cut([rows[resource, name]], *names) == [(*figures, verdict, command)]


def test_the_log_says_what_it_holds_and_a_missing_size_says_where_to_give_it(rows):
    reason = rows["active log", None]["reason"]
    assert "1,000 MB an hour" in reason and "hold 8.0 hours" in reason and "one in 250 MB" in reason
    assert "--limits" in rows["structure elements", "APP1"]["reason"]


def test_a_few_days_give_no_command_to_shrink_a_pool(site):
    row = sizes(site, "--to", FIRST + timedelta(days=3))["buffer pool", 2]
    assert_has(row, verdict="unknown", recommended=10000, command=None)


def test_summaries_give_the_same_sizes(site, rows):
    site.run("prune", "--keep-detail", 1, "--keep-hourly", 9)
    assert sizes(site) == rows


def set_up(day, is_sound, **header):
    """Everything as IBM advises, or nothing."""
    used = int(is_sound)
    log = {
        "IO_COUNT_1_1": 90,
        "IO_COUNT_2_1": 90 * used,
        "COPY1_NEW_LOGS": 1,
        "NEW_LOGS_ZHW_CAPABLE": 1,
        "NEW_LOGS_ZHW_ENABLED": used,
        "NEW_LOGS_ZHL_CAPABLE": 1,
        "NEW_LOGS_ZHL_ENABLED": used,
        "NEW_LOGS_ENCRYPTED": 1,
        "COMP_REQUESTS": 10,
        "COMP_UNCOMPRESSED_BYTES": 1000,
        "COMP_COMPRESSED_BYTES": 300 if is_sound else 970,
    }
    page_set = {"TOTAL_PAGES": 900, "ENCRYPTED": "Yes" if is_sound else "No"}
    place = {"LOC": "Above", "FIX": "Fixed"} if is_sound else {"LOC": "Below", "FIX": "Paged"}
    return at_noon(
        day,
        QJST=log,
        QIS1=[
            {"PAGESET": 0, "BUFFERPOOL": 0, **page_set},
            {"PAGESET": 3, "BUFFERPOOL": used, "EXPANSIONS": 2 * (1 - used), **page_set}
            | {"PERSISTENT_PAGES": 70},
        ],
        QPST=pool(0, 1000, 5, DASD_WRITE=5000, **place),
        QCST={"CHL_NAME": "TO.HQ", "BYTES_SENT": 9, "SSL_CIPHERSUITE": 4865 * used},
        **header,
    )


def test_each_setting_is_judged_from_detail_and_from_summaries(smfq):
    smfq.load(set_up(0, False, **A), set_up(0, True, **B), at_noon(3, QMST={}, **A))
    rows = smfq.report("configuration")
    assert {row["verdict"] for row in rows if row["qmgr"] == "MQ0B"} == {"ok"}
    assert all(bool(row["advice"]) == (row["verdict"] == "review") for row in rows)
    assert {row["setting"]: row["found"] for row in rows if row["verdict"] == "review"} == {
        "log copies": "It writes a single log copy",
        "zHyperWrite": "Available, but not in use",
        "zHyperLink": "Available, but not in use",
        "log compression": "It saves 3% of the data, and 0% of attempts fail",
        "page set 0": "Page set 0 shares buffer pool 0 with page set 3, with 70 pages in use",
        "page set expansion": "Page set 3 has expanded 2 times",
        "pool location": "Pools below the bar: 0",
        "page fixing": "Pools that are not fixed, and do I/O: 0 (5,000 I/Os)",
        "encryption": "Some data sets are encrypted, but not page set 0, page set 3",
        "channel TLS": "1 of 1 channels ran without TLS: TO.HQ",
    }
    smfq.run("prune", "--keep-detail", 1, "--keep-hourly", 1)
    assert smfq.report("configuration") == rows


def test_a_setting_that_was_mended_is_ok_and_an_idle_log_tells_nothing(smfq):
    smfq.load(set_up(0, False), set_up(1, True), at_noon(1, QJST={}, qmgr="IDLE"))
    rows = smfq.report("configuration")
    verdicts = {(row["qmgr"], row["setting"]): row["verdict"] for row in rows}
    for setting in ("log copies", "zHyperWrite", "log compression"):
        assert (verdicts["MQ01", setting], verdicts["IDLE", setting]) == ("ok", "unknown")
    assert verdicts["MQ01", "page set 0"] == verdicts["MQ01", "pool location"] == "ok"


def test_the_real_single_log_and_shared_pool(smfq, reference):
    smfq.run("load", reference / "dumps/mq10-mixed.smf")
    rows = smfq.report("configuration", "--qmgr", "MQ1A")
    assert {("log copies", "review"), ("page set 0", "review")} < set(
        cut(rows, "setting", "verdict")
    )


def test_unused_queues_are_found_in_all_history(smfq):
    def statistics(day):
        old = datetime(2024, 6, 1, 9)
        return at_noon(
            day,
            QQST=[
                {"QUEUE": "NEVER"},
                {"QUEUE": "SYSTEM.SPARE"},
                {"QUEUE": "OLD", "LAST_PUT_DATE": old, "CURRENT_DEPTH": 4},
                {"QUEUE": "BUSY", "PUT": 5},
                {"QUEUE": "GAVE.UP"},
                *([{"QUEUE": "DELETED"}] if day == 0 else []),
            ],
        )

    smfq.load(
        *(statistics(day) for day in (0, 20, 40, 60)),
        task("2025-01-10 10:00", [private("GAVE.UP", **puts(3))]),
        task("2025-01-11 10:00", [private("GAVE.UP", **gets(3, 3))]),
        task("2025-03-07 10:00", [private("GAVE.UP", **gets(9, 0))]),
    )
    rows = smfq.report("unused-queues")
    assert cut(rows, "queue", "last_put", "last_get", "idle_days", "depth") == [
        ("NEVER", None, None, 60, 0),
        ("OLD", "2024-06-01", None, 279, 4),
        ("GAVE.UP", "2025-01-10", "2025-01-11", 55, 0),
    ]
    since = smfq.report("unused-queues", "--from", "2025-01-11")
    assert cut(since, "queue") == [("NEVER",), ("OLD",)]
    smfq.run("prune", "--keep-detail", 1, "--keep-hourly", 30)
    assert smfq.report("unused-queues") == rows


def test_a_pool_is_sized_from_its_last_size(smfq):
    smfq.load(
        *(at_noon(day, QPST=pool(6, 700000, 900)) for day in range(10)),
        interval(f"{FIRST + timedelta(days=9)} 15:00", QPST=pool(6, 3400, 3400)),
    )
    [row] = smfq.report("sizing")
    assert_has(row, current=3400, needed=4000, recommended=5000, verdict="enlarge")
