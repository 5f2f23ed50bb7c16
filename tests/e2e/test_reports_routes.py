"""Which way messages went between queue managers, against arithmetic on built records."""

import pytest
from figures import cut
from records import batch, channel, interval, task
from workload import T1, gets, private, puts

XMITQ = "SYSTEM.CLUSTER.TRANSMIT.QUEUE"
ROUTE = ("producer", "qmgr", "channel", "to_qmgr", "queue", "consumer", "messages", "inferred")


def sends(job, name, count, xmitq=XMITQ, qmgr="HUB"):
    queue = private(xmitq, **puts(count)) | {"OPEN_NAME": name, "QUEUE": "Remote"}
    return task(T1, [queue], batch(job), qmgr=qmgr)


def carries(partner, count, xmitq=XMITQ, qmgr="HUB", is_accounted=True):
    name = f"TO.{partner}"
    status = {"CHL_NAME": name, "TYPE": "ClusSdr", "REMOTE_QMGR_OR_APP": partner}
    records = task(T1, [private(xmitq, **gets(count, count))], channel(name, "far"), qmgr=qmgr)
    return records + (interval(T1, QCST=status, qmgr=qmgr) if is_accounted else "")


def arrives(qmgr, name, count, queue=None, **consumers):
    queue = queue or name
    put = private(queue, **puts(count)) | {"OPEN_NAME": name}
    return task(T1, [put], channel(f"TO.{qmgr}", "near"), qmgr=qmgr) + "".join(
        task(T1, [private(queue, **gets(taken, taken))], batch(job), qmgr=qmgr)
        for job, taken in consumers.items()
    )


def pairs(smfq, *options):
    rows = [row for row in smfq.report("flows", *options) if row["queue"] == XMITQ]
    return {(row["producer"], row["consumer"] and row["consumer"].split()[0]) for row in rows}


@pytest.mark.parametrize("is_accounted", [True, False])
def test_names_trace_routes_through_one_transmission_queue(smfq, is_accounted):
    smfq.load(
        sends("BILLING", "BILLS", 700),
        sends("DUNNING", "BILLS", 200),
        sends("STAFF", "LEAVE", 45),
        sends("STUCK", "NOWHERE", 30),
        carries("EAST", 900, is_accounted=is_accounted),
        carries("WEST", 45, is_accounted=is_accounted),
        arrives("EAST", "BILLS", 900, LEDGER=900),
        arrives("WEST", "LEAVE", 45, ROTA=45),
    )
    routes = [
        ("BILLING", "HUB", "TO.EAST", "EAST", "BILLS", "LEDGER", 700, None),
        ("DUNNING", "HUB", "TO.EAST", "EAST", "BILLS", "LEDGER", 200, None),
        ("STAFF", "HUB", "TO.WEST", "WEST", "LEAVE", "ROTA", 45, None),
    ]
    assert cut(smfq.report("routes"), *ROUTE) == routes
    expected = {(route[0], route[2]) for route in routes} | {("STUCK", None)}
    assert pairs(smfq) == expected


def test_a_queue_on_two_queue_managers_has_both_routes_and_shares_are_inferred(smfq):
    smfq.load(
        sends("FEED", "WORK", 1000),
        carries("EAST", 600),
        carries("WEST", 400),
        arrives("EAST", "WORK", 600, ONE=150, TWO=450),
        arrives("WEST", "WORK", 400, THREE=400),
    )
    assert cut(smfq.report("routes"), "to_qmgr", "consumer", "messages", "inferred") == [
        ("EAST", "TWO", 450, "messages"),
        ("WEST", "THREE", 400, None),
        ("EAST", "ONE", 150, "messages"),
    ]


def test_where_names_differ_or_an_end_is_not_traced_routes_are_inferred(smfq):
    smfq.load(
        sends("FIRST", "A.OUT", 800),
        sends("SECOND", "B.OUT", 70),
        sends("THIRD", "C.OUT", 33),
        sends("FOURTH", "D.OUT", 500),
        carries("EAST", 870),
        carries("SUN", 33),
        carries("MOON", 300),
        carries("STAR", 200),
        arrives("EAST", "A.IN", 800, READA=800),
        arrives("EAST", "B.IN", 70),
    )
    assert cut(smfq.report("routes"), *ROUTE) == [
        ("FIRST", "HUB", "TO.EAST", "EAST", "A.IN", "READA", 800, "channel, queue"),
        ("FOURTH", "HUB", "*", "*", None, None, 500, "channel"),
        ("SECOND", "HUB", "TO.EAST", "EAST", "B.IN", None, 70, "channel, queue"),
        ("THIRD", "HUB", "TO.SUN", "SUN", None, None, 33, "channel"),
    ]
    assert {pair for pair in pairs(smfq) if pair[0] == "FOURTH"} == {
        ("FOURTH", "TO.MOON"),
        ("FOURTH", "TO.STAR"),
    }


def test_a_gateway_hands_on_to_the_right_channel(smfq):
    smfq.load(
        sends("FEED", "FAR.Q", 90),
        carries("GATE", 90),
        arrives("GATE", "FAR.Q", 90, queue=XMITQ),
        sends("LOCAL", "OTHER.Q", 10, qmgr="GATE"),
        carries("EAST", 90, qmgr="GATE"),
        carries("WEST", 10, qmgr="GATE"),
        arrives("EAST", "FAR.Q", 90, READER=90),
        arrives("WEST", "OTHER.Q", 10),
    )
    assert cut(smfq.report("routes"), "producer", "channel", "consumer", "messages") == [
        ("TO.GATE near", "TO.EAST", "READER", 90),
        ("FEED", "TO.GATE", "TO.EAST", 90),
        ("LOCAL", "TO.WEST", None, 10),
    ]


def test_a_client_is_no_sending_channel(smfq):
    smfq.load(
        task(T1, [private("Q", **puts(5))], channel("APP", "one"), qmgr="EAST"),
        task(T1, [private("Q", **gets(5, 5))], channel("APP", "two"), qmgr="WEST"),
    )
    assert smfq.report("routes") == []


def test_a_crowd_on_one_queue_has_a_row_each_rather_than_every_pair(smfq):
    work = private("BUS", **puts(3), **gets(2, 2))
    smfq.load(*(task(T1, [work], channel("WEB", f"10.0.0.{n}")) for n in range(40)))
    rows = smfq.report("flows")
    assert len(rows) == 80
    assert {
        row[1:]
        for row in cut(rows, "producer", "consumer", "messages_in", "messages_out")
        if row[1] == "*"
    } == {("*", 3, 80)}
    assert {row["messages_in"] for row in rows if row["producer"] == "*"} == {120}


def test_compare_takes_the_counts_of_flows_as_rates(smfq):
    """The same flow, traced for one interval on one day and for two on the next."""
    times = ("2025-03-04 10:30:00", "2025-03-05 10:30:00", "2025-03-05 11:00:00")
    smfq.load(*(task(when, [private("Q", **puts(900))], batch("FEED")) for when in times))
    (row,) = smfq.rows("compare", "flows", "--baseline", "2025-03-04", "--current", "2025-03-05")
    assert row["messages_in_ratio"] == 1


def test_a_filter_does_not_hide_the_other_end_of_a_route(smfq):
    smfq.load(
        sends("BILLING", "BILLS", 500),
        sends("STAFF", "LEAVE", 500),
        carries("EAST", 500),
        carries("WEST", 500),
        arrives("EAST", "BILLS", 500, LEDGER=500),
        arrives("WEST", "LEAVE", 500, ROTA=500),
    )
    for option in ("--qmgr", "west"), ("--queue", "LEAVE"), ("--application", "ROTA"):
        assert cut(smfq.report("routes", *option), "producer", "consumer") == [("STAFF", "ROTA")]
    for option in ("--qmgr", "HUB"), ("--queue", XMITQ):
        assert pairs(smfq, *option) == {("BILLING", "TO.EAST"), ("STAFF", "TO.WEST")}
