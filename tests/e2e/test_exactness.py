"""However dumps overlap, and whatever is summarised between them, each record counts once."""

import gzip
import os
import random

import forms
import pytest
import records
from timeline import at, gets, puts, work

FORMAT_2 = records.ROOT / "testdata" / "formats" / "varied" / "2.db.gz"
LATER = puts(at(9, days=5), 60, 0, qmgr="LATE")


def task(when, count, **header):
    """The same bytes whenever it is built, unlike a task with no correlator."""
    return work(when, 1, [gets(count)], correlator=f"{count:032X}", **header)


def all_gets(smfq):
    return sum(row["gets"] for row in smfq.report("valid-gets", "--by", "total"))


def all_puts(smfq):
    return sum(row["puts"] for row in smfq.report("api-volume", "--by", "total"))


def load(smfq, name, *descriptions, options=(), code=0):
    smfq.write(name, records.dump(*descriptions))
    return smfq.run("load", name, *options, code=code).stderr


def test_an_mq_record_that_stands_twice_in_a_dump_counts_once(smfq):
    held = [puts(at(8), 10, 7), task(at(9), 5), records.interval(at(9), QMAC={})]
    assert "3 stored, 4 skipped as already" in smfq.load(*held, held[1], *held).stderr
    assert (all_puts(smfq), all_gets(smfq)) == (4200, 5)


def test_a_restarted_transfer_repeats_records_from_far_back(smfq):
    bodies = records.split(records.dump(*(puts(at(0, n), 1, 1) for n in range(9000))))
    said = smfq.run("load", smfq.write("a.smf", records.join(bodies[:8500] + bodies[100:]))).stderr
    assert "9,000 stored, 8,400 skipped" in said and all_puts(smfq) == 9000 * 60


def test_audit_records_keep_their_copies(smfq):
    for copies, expected in ((3, 3), (3, 3), (2, 3), (5, 5)):
        smfq.run("load", smfq.write("a.smf", records.join([forms.ams_record(1)] * copies)))
        assert smfq.sql("SELECT count(*) FROM AMS") == [(expected,)]


SPLIT = "5C" * 16
LATE_ONES = {
    "between two others": ([task(at(7), 1), task(at(7, 12), 2)], [task(at(7, 5), 4)]),
    "of the same instant": ([task(at(7), 1), task(at(7), 2)], [task(at(7), 2), task(at(7), 4)]),
    "an overflow": (
        [records.task(at(7), [gets(3)], correlator=SPLIT)],
        [records.overflow(at(7), SPLIT, [gets(4)])],
    ),
}


@pytest.mark.parametrize("first, second", LATE_ONES.values(), ids=LATE_ONES)
def test_a_record_that_a_summarised_day_lacks_is_stored_once(smfq, first, second):
    smfq.load(*first, LATER)
    for stored in (1, 0):
        smfq.run("prune", "--keep-detail", 1)
        assert f" {stored} stored" in smfq.load(*second).stderr
        assert all_gets(smfq) == 7
    before = smfq.contents()
    assert " 0 stored" in smfq.load(*first).stderr and smfq.contents() == before


def site(rng):
    for n in range(120):
        when = at(minutes=rng.randrange(4 * 24 * 4) * 15, seconds=rng.choice([0, 0, 1, 400]))
        qmgr, correlator = rng.choice(["MQ01", "MQ02"]), f"{n + 1:032X}"
        secs = rng.choice([1, 1, 1800, 30 * 3600])
        queues = [gets(rng.randrange(1, 999), rng.choice("ABC"))]
        yield when, queues[0]["GET_COUNT"], 0, work(
            when, secs, queues, correlator=correlator, qmgr=qmgr
        )
        if rng.random() < 0.2:
            end = when + (at(seconds=secs) - at())
            yield when, 1000, 0, records.overflow(end, correlator, [gets(1000, "D")], qmgr=qmgr)
        if rng.random() < 0.4:
            yield when, 0, 1800 * (n + 1), puts(when, 30, n + 1, qmgr=qmgr)


@pytest.mark.parametrize("seed", range(int(os.environ.get("SMFQ_SEEDS", 4))))
def test_overlapping_pieces_in_any_order_give_the_totals_of_one_load(smfq, seed):
    rng = random.Random(seed)
    made = sorted(site(rng), key=lambda record: record[0])
    bodies = records.split(records.dump(*(record[3] for record in made)))
    cuts = [0, *sorted(rng.sample(range(1, len(bodies)), 6)), len(bodies)]
    pieces = [bodies[max(0, a - rng.randrange(20)) : b] for a, b in zip(cuts, cuts[1:])]
    pieces.append(rng.sample(bodies, 30) * 2)
    rng.shuffle(pieces)
    for piece in pieces:
        smfq.run("load", smfq.write("piece.smf", records.join(piece)))
        if rng.random() < 0.7:
            days = rng.randint(1, 3)
            smfq.run("prune", "--keep-detail", days, "--keep-hourly", days + rng.randint(0, 2))
    assert all_gets(smfq) == sum(record[1] for record in made)
    assert all_puts(smfq) == sum(record[2] for record in made)
    assert " 0 stored" in smfq.run("load", smfq.write("all.smf", records.join(bodies))).stderr
    smfq.run("info", "--verify")


def test_a_load_is_taken_back_but_for_what_another_also_brought(smfq):
    load(smfq, "a.smf", task(at(7), 1), puts(at(7), 1, 1))
    load(smfq, "b.smf", task(at(7), 1), task(at(7, 1), 2), task(at(7, 2), 4), puts(at(8), 1, 2))
    load(smfq, "c.smf", task(at(7, 2), 4), task(at(7, 3), 8))
    assert {row["dump"]: row["load"] for row in smfq.rows("info", "loads")}["b.smf"] == 2
    before = smfq.db.read_bytes()
    said = smfq.run("prune", "--load", 2, "--dry-run").stdout
    assert "would drop 2 records (2024-06-10); would keep 1 record that load 3" in said
    assert smfq.db.read_bytes() == before
    smfq.run("prune", "--load", 2)
    assert (all_gets(smfq), all_puts(smfq)) == (13, 60)
    smfq.run("info", "--verify")
    assert "no load 2" in smfq.run("prune", "--load", 2, code=2).stderr
    smfq.run("prune", "--load", 3)
    assert all_gets(smfq) == 1
    load(smfq, "d.smf", task(at(7, 1), 2))
    assert [row["load"] for row in smfq.rows("info", "loads")] == [4, 1]


def test_taking_back_cures_a_wrong_code_page(smfq):
    held = records.in_ccsid(285, work(at(7), 1, [gets(1)], records.batch("£RUN"), qmgr="M£1"))
    load(smfq, "a.smf", held)
    smfq.run("prune", "--load", 1)
    smfq.run("load", "a.smf", "--ccsid", 285)
    assert smfq.sql("SELECT APPLICATION FROM WTID") == [("£RUN",)]
    assert smfq.sql("SELECT QMGR FROM qsg_membership") == [("M£1",)]


def test_overflow_records_outlive_a_task_that_is_taken_back(smfq):
    more = [records.overflow(at(7, seconds=n), SPLIT, [gets(10 * n)]) for n in (1, 2)]
    load(smfq, "task.smf", records.task(at(7), [gets(3)], correlator=SPLIT))
    load(smfq, "more.smf", *more)
    smfq.run("prune", "--load", 1)
    joined = "SELECT WQ.TIME, GET_COUNT FROM WTID JOIN WQ USING (TASK_ID) ORDER BY 2"
    assert smfq.sql(joined) == [("07:00:01.000000", 10), ("07:00:01.000000", 20)]
    assert all_gets(smfq) == 30
    smfq.run("info", "--verify")
    smfq.run("load", "task.smf")
    assert smfq.sql(joined) == [("07:00:00.000000", count) for count in (3, 10, 20)]


def test_a_summarised_load_goes_only_with_days_that_no_other_shares(smfq):
    load(smfq, "alone.smf", task(at(7), 1))
    load(smfq, "wrong.smf", task(at(7, days=1), 2), task(at(7, days=5), 4))
    load(smfq, "good.smf", task(at(8, days=1), 8))
    smfq.run("prune", "--keep-detail", 1)
    assert "summaries of 1 day (2024-06-10)" in smfq.run("prune", "--load", 1).stderr
    assert "'smfq prune --day 2024-06-11'" in smfq.run("prune", "--load", 2, code=1).stderr
    assert all_gets(smfq) == 14
    smfq.run("prune", "--day", "2024-06-11")
    smfq.run("prune", "--load", 2)
    smfq.run("load", "good.smf", "alone.smf")
    assert all_gets(smfq) == 9


# What 1.1.0 loaded, in this order, before `prune --keep-detail 1`. Never change it.
OLD_DUMPS = {
    "old.smf": [
        *(task(at(7, minutes, days=day), 1 + day) for day in (0, 1) for minutes in (0, 12)),
        *(puts(at(23, days=day), 60, 1) for day in (0, 1)),
        records.interval(at(9), QQST={"QUEUE": "JOBS.IN", "CURRENT_DEPTH": 12}),
    ],
    "twice.smf": [task(at(7, days=5), 10), task(at(7, days=5), 10), task(at(8, days=5), 20)],
    "overlap.smf": [task(at(8, days=5), 20), task(at(9, days=5), 40)],
}


@pytest.fixture
def old(smfq):
    smfq.write("smf.db", gzip.decompress(FORMAT_2.read_bytes()))
    for name, held in OLD_DUMPS.items():
        smfq.write(name, records.dump(*held))
    assert (all_gets(smfq), all_puts(smfq)) == (86, 7200)
    return smfq


def test_a_dump_that_format_2_summarised_whole_loads_as_before(old):
    assert "0 stored, 7 skipped as already loaded" in old.run("load", "old.smf").stderr
    assert [row["depth"] for row in old.report("queue-depth", "--by", "day")] == [12]


def test_where_old_summaries_cannot_tell_the_load_says_how_to_reload_the_day(old):
    said = load(old, "late.smf", task(at(7, 5), 100), task(at(15), 200), code=3)
    assert "1 stored, 0 skipped as already loaded" in said
    assert "1 record could not be placed" in said and "'smfq prune --day 2024-06-10'" in said
    old.run("prune", "--day", "2024-06-10")
    old.run("load", "old.smf", "late.smf")
    assert (all_gets(old), all_puts(old)) == (386, 7200)


def test_verify_names_what_format_2_doubled_and_taking_back_mends_it(old):
    said = old.run("info", "--verify", code=1).stderr
    assert "load 2 (twice.smf) stored 1 record twice; the copies are 9 (of 8)" in said
    old.run("load", "twice.smf")
    assert "load 3 (overlap.smf)" in old.run("prune", "--load", 2, code=1).stderr
    old.run("load", "overlap.smf")
    old.run("prune", "--load", 2)
    assert all_gets(old) == 76
    old.run("info", "--verify")
    assert "7 of its records may stay" in old.run("prune", "--load", 1, code=3).stderr
