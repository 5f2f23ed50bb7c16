"""Business services: the map, and the bill."""

import pytest
from figures import assert_row, cut
from records import batch, channel, cics, interval, task
from workload import T1, T3, A, B, gets, private, puts


def work(who, cpu, queue="Q", commit_cpu=0, **header):
    queues = [private(queue, **puts(2), PUT_CT_US=cpu, TOTAL_BYTES_PUT=100)]
    return task(T1, queues, who, {"COMMIT_CT_US": commit_cpu}, **header)


def set_map(smfq, text, code=0):
    return smfq.run("load", "--service-map", smfq.write("services.csv", text), code=code)


def bill(smfq, *options):
    return dict(cut(smfq.report("service-cost", *options), "service", "cpu_us"))


def test_the_bill_covers_every_queue_manager_and_adds_up_to_the_whole(smfq):
    reply = private("OUT", **gets(9, 3), GET_CT_US=150, TOTAL_BYTES_GET=60)
    smfq.load(
        work(cics("SEND"), 400, commit_cpu=50, **A),
        task(T3, [reply], batch("SENDER"), **B),
        work(batch("PAYROLL"), 300, **A),
        work(batch("STRAY"), 100, **A),
    )
    assert bill(smfq) == {"(unmapped)": 1000}
    set_map(smfq, "service,application\nClaims,send*\nWages,PAYROLL\n")
    claims, *rest = smfq.report("service-cost")
    assert_row(
        claims,
        service="Claims",
        cpu_us=600,
        cpu_share_pct=60,
        messages=5,
        message_bytes=160,
        cpu_per_message_us=120,
        valid_puts=2,
        valid_gets=3,
        put_bytes=100,
        get_bytes=60,
        applications=2,
        chinit_cpu_us=None,
    )
    assert cut(rest, "service", "cpu_share_pct") == [("Wages", 30), ("(unmapped)", 10)]
    assert cut(smfq.report("producers", "--service", "wages"), "application") == [("PAYROLL",)]


def test_the_channel_initiator_is_shared_out_by_each_days_traffic_on_each_member(smfq):
    def day(date, dispatcher_us, header, **moved):
        tasks = {"QCTDSP": {"TASK_CPU_TIME_US": dispatcher_us}, "QCTADP": {"TASK_CPU_TIME_US": 500}}
        return interval(f"{date} 10:30", QCCT={}, **tasks, **header) + "".join(
            task(
                f"{date} 10:20",
                [private(**puts(1), PUT_CT_US=100, TOTAL_BYTES_PUT=size)],
                channel(name, "192.0.2.1"),
                **header,
            )
            for name, size in moved.items()
        )

    def shares(*options):
        return cut(smfq.report("service-cost", *options), "service", "chinit_cpu_us")

    smfq.load(
        day("2025-03-04", 700, A, WEB=300, SHOPS=100),  # 700 + 500 - 200 to share.
        day("2025-03-04", 9600, B, SHOPS=1),
        day("2025-03-05", 1600, A, WEB=5),
        work(batch("JOB"), 7, commit_cpu=2, **A),
    )
    set_map(smfq, "service,channel\nWeb,WEB\nShops,SHOPS\n")
    expected = [("Shops", 250 + 10000), ("Web", 750 + 2000), ("(unmapped)", 0)]
    assert shares() == expected
    assert shares("--by", "day") == [expected[0], ("Web", 750), expected[2], ("Web", 2000)]
    assert shares("--service", "Web") == [("Web", None)]
    assert bill(smfq, "--queue", "*")["(unmapped)"] == 9
    smfq.run("prune", "--keep-detail", 1, "--keep-hourly", 1)
    assert shares() == expected


def test_chargeback_without_class_1_points_to_application_cost(smfq):
    smfq.load(work(batch("JOB"), 7))
    assert "'smfq report application-cost'" in smfq.run("report", "chargeback").stderr


def test_the_first_row_that_matches_in_all_its_cells_wins_for_later_loads_too(smfq):
    set_map(
        smfq,
        "Service;Application;Connection;User;Queue;Channel;QMgr\n"
        "Both;PAY1;CICSB;;;;\n"
        "Region;;CICSB;;;;\n"
        "Clerks;;;CL?RK;;;\n"
        "Audit;;;;AUDIT.*;;\n"
        "Zürich, branches;;;;;TO.*;\n"
        "Test;*;;;*;;MQ0B\n",
    )
    smfq.load(
        work(cics("PAY1", "CICSB"), 1, "AUDIT.LOG", **B),
        work(cics("PAY2", "CICSB"), 2, **A),
        work({**batch("JOB"), "MVS_USERID": "CL?RK"}, 4, **A),
        work({**batch("JOB"), "MVS_USERID": "CLERK"}, 8, **A),
        work(cics("PAY1"), 16, "AUDIT.LOG", **A),
        work(channel("TO.HQ", "192.0.2.1"), 32, **A),
        work(batch("JOB"), 64, commit_cpu=128, **B),
    )
    assert bill(smfq) == {
        "Both": 1,
        "Region": 2,
        "Clerks": 4,
        "(unmapped)": 8,
        "Audit": 16,
        "Zürich, branches": 32,
        "Test": 64 + 128,
    }


def test_a_new_map_replaces_the_old_and_reaches_summaries(smfq):
    smfq.load(work(batch("OLD"), 5, commit_cpu=2), task("2025-06-01 10:00"))
    set_map(smfq, "service,application\nTypo,OLD\n")
    smfq.run("prune", "--keep-detail", 1, "--keep-hourly", 2)
    assert smfq.sql("SELECT count(*) FROM WQ") == [(0,)]
    set_map(smfq, "service,application\nRight,OLD\n")
    assert bill(smfq, "--to", "2025-04-01") == {"Right": 7}
    set_map(smfq, "service,application\n")
    assert bill(smfq, "--to", "2025-04-01") == {"(unmapped)": 7}


@pytest.mark.parametrize(
    "text, cause",
    [
        ("name,application\nA,B\n", "needs at least service"),
        ("service,aplication\nA,B\n", "did you mean 'application'"),
        ("service,program\nA,B\n", "row 2: the heading 'program' is not known"),
        ("service,application,lpar\nA,B,SYSA\n", "row 2: the heading 'lpar' is not known"),
        ("service,application\nA,B\n,C\n", "row 3: it names no service"),
        ('service,application\nA,"B, C"\n', "give each name a row of its own"),
        ('service,application\nA,"B\nC,D\n', "is a quote left open"),
        ("service,application\nA,B\u200b\n", "U+200B"),
        ("service,application\n" + "A,B\n" * 5001, "over 5000 rows"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_map_is_refused_and_leaves_the_old_one(smfq, text, cause):
    set_map(smfq, "service,queue\nKept,Q\n")
    assert cause in set_map(smfq, text, code=1).stderr
    assert smfq.sql("SELECT SERVICE FROM service_map") == [("Kept",)]


def test_a_last_row_with_no_pattern_takes_the_rest_with_a_warning(smfq):
    assert "'Rest' gets all the rest" in set_map(smfq, "service,queue\nA,X\nRest,\n").stderr
    smfq.load(work(batch("JOB"), 5))
    assert bill(smfq) == {"Rest": 5}
