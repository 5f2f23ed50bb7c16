"""Summaries fold the queues that records show to be dynamic, and no others."""

from datetime import datetime, timedelta

import pytest
import records
from timeline import at, gets, puts, work

LATER = puts(at(30), 30, 1)


def generated(prefix, when):
    """The name that MQ gives a dynamic queue that is made then."""
    return f"{prefix}{(when - datetime(1900, 1, 1)) // timedelta(microseconds=1) << 12:016X}"


def by_queue(smfq, *options):
    return {row["queue"]: row["gets"] for row in smfq.report("valid-gets", *options)}


def test_dynamic_queues_are_folded_under_their_model_or_prefix(smfq):
    def request(n):
        name = f"AMQ.{0xD1A0000000000000 + n:016X}"  # Only its creator shows what it is.
        yield work(at(9, n), 1, [gets(1, name, OPEN_NAME="REPLY.MODEL")])
        yield work(at(9, n), 1, [gets(2, name), gets(4, generated("APP.", at(9, n))), gets(8)])

    smfq.load(*(task for n in range(30) for task in request(n)), LATER)
    expected = {"REPLY.MODEL": 90, "APP.*": 120, "JOBS.IN": 240}
    assert len(by_queue(smfq)) == 61 and by_queue(smfq, "--fold", "dynamic") == expected
    smfq.run("prune", "--keep-detail", 1)
    assert by_queue(smfq) == expected
    assert by_queue(smfq, "--queue", "AMQ.*") == {"REPLY.MODEL": 90}
    assert by_queue(smfq, "--queue", "REPLY.MODEL") == {"REPLY.MODEL": 90}
    assert smfq.sql("SELECT count(*) FROM hourly_WQ") == [(4,)]
    assert smfq.sql("SELECT count(*) FROM dynamic_queues") == [(0,)]
    lost = {"AMQ.D1A*": 1, "app.df*": 1, "*1F": 1, "AMQ.*": 0, "APP.Q*": 0, "JOBS.*": 0, "*": 0}
    for pattern, warns in lost.items():
        said = smfq.run("report", "valid-gets", "--queue", pattern).stderr
        assert ("cannot tell apart" in said) == warns, pattern


def test_queues_whose_names_only_look_dynamic_keep_them(smfq):
    names = ["LEDGER.4000123412341234", "AMQ.INVOICES", "CSQ.STOCK", "KEY.FFFFFFFFFFFFFFFF"]
    names.append(generated("OLD.", at(days=-120)))
    queues = [gets(1 + n, name) for n, name in enumerate(names)]
    queues.append(gets(9, "CARD.0000000000000042", OPEN_NAME="CARD.ALIAS", QUEUE="Alias"))
    smfq.load(work(at(9), 1, queues), LATER)
    expected = {queue["BASE_NAME"]: queue["GET_COUNT"] for queue in queues}
    assert by_queue(smfq, "--fold", "dynamic") == expected
    smfq.run("prune", "--keep-detail", 1)
    assert by_queue(smfq) == expected


def test_queue_statistics_are_folded_too(smfq):
    def statistics(hour):
        names = [generated("TEMP.", at(hour, seconds=-n)) for n in range(1, 41)] + ["CSQ.STOCK"]
        queues = [{"QUEUE": name, "PUT": 3, "CURRENT_DEPTH": hour} for name in names]
        return records.interval(at(hour), QQST=queues)

    smfq.load(statistics(9), statistics(10), LATER)
    smfq.run("prune", "--keep-detail", 1)
    assert smfq.sql("SELECT QUEUE, PUT FROM daily_QQST ORDER BY 1") == [
        ("CSQ.STOCK", 6),
        ("TEMP.*", 240),
    ]
    depths = {row["queue"]: row["depth"] for row in smfq.report("queue-depth", "--by", "day")}
    assert depths == {"CSQ.STOCK": 10, "TEMP.*": 400}


@pytest.mark.parametrize(
    "pattern, mapped",
    [("WEB.MODEL", 3), ("WEB.REPLY.*", 7), (generated("WEB.REPLY.", at(9)), 3), ("*.D*", 7)],
)
def test_no_prune_changes_a_services_bill(smfq, pattern, mapped):
    made, other = (generated("WEB.REPLY.", at(9, n)) for n in range(2))
    smfq.load(
        work(at(9), 1, [gets(1, made, OPEN_NAME="WEB.MODEL", GET_CT_US=1)]),
        work(at(9, 5), 1, [gets(4, other, GET_CT_US=4), gets(8, GET_CT_US=8)]),
        work(at(9, days=1), 1, [gets(2, made, GET_CT_US=2)]),
        puts(at(9, days=2), 30, 1),
    )
    smfq.run("load", "--service-map", smfq.write("map.csv", f"service,queue\nShop,{pattern}\n"))
    for days in (3, 2, 1):
        smfq.run("prune", "--keep-detail", days)
        bill = {row["service"]: row["cpu_us"] for row in smfq.report("service-cost", "--by=total")}
        assert bill == {"Shop": mapped, "(unmapped)": 15 - mapped}
