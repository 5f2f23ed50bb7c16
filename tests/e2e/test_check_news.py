"""What tracking takes for news: growth and lost transfers, but not weekends or another name."""

import csv
import gzip
from datetime import datetime, timedelta

import pytest
from nights import at, day, nights, polling, statistics, statuses, tracked, window
from records import ROOT, batch, channel, interval, task


def story(smfq, rule, checked, *options):
    """The statuses of the rule's findings on each of these nights."""

    def one(night):
        with smfq.start(
            "check", "--track", "--rule", rule, "-o", "night.csv", "-q", *window(night), *options
        ) as process:
            assert process.wait() in (0, 4)
        rows = csv.DictReader((smfq.folder / "night.csv").read_text("utf-8-sig").splitlines())
        return " ".join(row["status"] for row in rows if row["status"])

    return [one(night) for night in checked]


def dead_letters(night, count, time="09:10"):
    queue = {"BASE_NAME": "SITE.DLQ", "PUT_COUNT": count, "TOTAL_VALID_PUTS": count}
    return task(at(night, time), [queue], wtid=batch("MOVER"))


def test_growth_is_measured_from_what_was_last_told(smfq):
    smfq.load(*(dead_letters(night, n) for night, n in enumerate([3, 12, 29, 30, 290, 90000, 4])))
    assert story(smfq, "dead-letters", range(7)) == [
        *("new", "ongoing", "ongoing", "worse", "ongoing", "worse", "ongoing")
    ]
    assert story(smfq, "dead-letters", [5, 3, 4]) == ["worse", "worse", "ongoing"]


def test_a_fault_of_the_same_size_is_worse_when_it_costs_many_times_as_much(smfq):
    def polled(night, hour):
        queue = {"BASE_NAME": "A", "GET_COUNT": 5000, "GET_CT_US": 30_000_000}
        return task(at(night, f"{hour:02}:40"), [queue])

    smfq.load(*(polled(night, h) for night, hours in enumerate([1, 9, 10]) for h in range(hours)))
    assert story(smfq, "few-valid-gets", range(3)) == ["new", "ongoing", "worse"]


@pytest.mark.parametrize("flood_night", [1, 2], ids=["by late records", "on the next night"])
def test_growth_ends_an_acknowledgement(smfq, flood_night):
    smfq.load(dead_letters(0, 2), dead_letters(1, 15))
    story(smfq, "dead-letters", range(2))
    smfq.run("ack", smfq.report("findings")[0]["finding_id"])
    smfq.load(dead_letters(flood_night, 120, "11:10"))
    assert story(smfq, "dead-letters", [flood_night]) == ["acknowledged"]
    smfq.load(dead_letters(flood_night, 7000, "16:10"))
    assert story(smfq, "dead-letters", [flood_night] * 2) == ["worse"] * 2
    assert [row["state"] for row in smfq.rows("ack")] == ["got worse"]
    assert [row["status"] for row in smfq.report("findings")] == ["worse"]
    smfq.run("ack", smfq.report("findings")[0]["finding_id"])
    assert story(smfq, "dead-letters", [flood_night]) == ["acknowledged"]


def test_a_dead_letter_queue_is_healthy_when_it_is_unused(smfq):
    smfq.load(dead_letters(0, 5), polling(1, "OTHER", "clear", time="09:10"))
    assert story(smfq, "dead-letters", range(2)) == ["new", "resolved"]


def trickle(night):
    queue = {"BASE_NAME": "A", "GET_COUNT": 20, "TOTAL_VALID_GETS": 20}
    return task(at(night, "14:10"), [queue], wtid=batch("POLLER"))


SATURDAYS = {
    "idle": (lambda: polling(5, "B", "clear"), ["new", "", "ongoing"]),
    "a trickle": (lambda: trickle(5), ["new", "", "ongoing"]),
    "cut at 02:00": (lambda: polling(5, "A", "clear", time="01:40"), ["new", "", "ongoing"]),
    "at another hour": (
        lambda: polling(5, "A", "clear", time="19:10") + polling(5, "B", "clear"),
        ["new", "", "ongoing"],
    ),
    "at work": (lambda: polling(5, "A", "clear"), ["new", "resolved", "new"]),
}


@pytest.mark.parametrize("saturday", SATURDAYS)
def test_only_work_at_its_time_of_day_resolves_a_finding(smfq, saturday):
    records, expected = SATURDAYS[saturday]
    smfq.load(polling(4, "A", "critical"), records(), polling(7, "A", "critical"))
    assert story(smfq, "few-valid-gets", [4, 5, 7]) == expected


def test_a_trickle_resolves_on_a_working_day_but_not_on_a_holiday(smfq):
    smfq.load(polling(0, "A", "critical"), trickle(1), trickle(2))
    smfq.run("load", "--calendar", smfq.write("days.csv", f"date,kind\n{day(1)},holiday\n"))
    assert story(smfq, "few-valid-gets", range(3)) == ["new", "", "resolved"]


def test_two_hours_do_not_resolve_what_tripped_all_day(smfq):
    smfq.load(*(polling(0, "A", "warning", time=f"{hour:02}:40") for hour in range(24)))
    smfq.load(*(polling(1, "A", "clear", time=f"{hour:02}:40") for hour in range(2)))
    assert story(smfq, "few-valid-gets", range(2)) == ["new", ""]


@pytest.mark.parametrize(
    "back, level, status",
    [(14, "warning", "ongoing"), (15, "warning", "new"), (2, "critical", "new")],
)
def test_what_comes_back_is_news_if_it_is_critical_or_forgotten(smfq, back, level, status):
    smfq.load(polling(0, "A", level), polling(1, "A", "clear"), polling(back, "A", level))
    assert story(smfq, "few-valid-gets", [0, 1, back]) == ["new", "resolved", status]


def test_monthly_checks_remember_each_other(smfq):
    smfq.load(polling(0, "A", "warning"), polling(30, "A", "warning"))
    assert story(smfq, "few-valid-gets", [0, 30]) == ["new", "ongoing"]


def test_each_lost_transfer_is_news_and_its_other_end_is_not(smfq):
    lost = [*range(2 * 24 + 10, 2 * 24 + 11), *range(74, 98), *range(122, 146)]
    smfq.load(*(statistics(hour) for hour in range(8 * 24) if hour not in lost))
    assert story(smfq, "statistics-gap", range(2, 8)) == [
        *("new", "worse", "ongoing", "new", "ongoing", "resolved")
    ]


def test_a_queue_manager_that_rests_each_evening_is_news_once(smfq):
    smfq.load(*(statistics(hour) for hour in range(6 * 24) if hour % 24 < 16))
    assert story(smfq, "statistics-gap", range(2, 5))[1:] == ["ongoing", "ongoing"]


def test_a_trace_that_is_still_off_stays_ongoing_until_it_is_back(smfq):
    smfq.load(*(statistics(hour) for hour in range(17 * 24)))
    smfq.load(*(polling(night, "A", "clear") for night in (0, 1, 2, 3, 16)))
    seen = story(smfq, "trace-stopped", range(4, 17))
    assert seen == ["new", *["ongoing"] * 11, "resolved"]
    assert [row["severity"] for row in smfq.report("findings")] == ["warning"]


def test_ids_and_acknowledgements_survive_a_map(smfq):
    def polled(night, qmgr):
        return polling(night, "OWN", "warning", qmgr=qmgr) + polling(
            night, "BOTH", "warning", structure="S1", qmgr=qmgr
        )

    def ids(night):
        rows = smfq.rows("check", "--track", "--rule", "few-valid-gets", *window(night))
        return {(r["object"], r["qmgr"]): (r["finding_id"], r["status"]) for r in rows}

    smfq.load(*(polled(night, qmgr) for night in range(3) for qmgr in ("MQ01", "MQ02")))
    before = {place: finding_id for place, (finding_id, _) in ids(0).items()}
    smfq.run("ack", before["BOTH", "MQ02"], before["OWN", "MQ01"])
    for night, group in ((1, "WRNG"), (2, "GRPA")):
        groups = smfq.write("groups.csv", f"qmgr,qsg\nMQ01,{group}\nMQ02,{group}\n")
        smfq.run("load", "--qsg-map", groups)
        assert ids(night) == {
            ("BOTH", "MQ01,MQ02"): (before["BOTH", "MQ02"], "acknowledged"),
            ("OWN", "MQ01"): (before["OWN", "MQ01"], "acknowledged"),
            ("OWN", "MQ02"): (before["OWN", "MQ02"], "ongoing"),
        }
    assert [(row["qsg"], row["nights"]) for row in smfq.report("findings")] == [("GRPA", 3)] * 3
    smfq.run("ack", "--undo", before["BOTH", "MQ01"])
    assert ids(2)["BOTH", "MQ01,MQ02"] == (before["BOTH", "MQ02"], "ongoing")


def test_namesakes_in_two_groups_stay_apart(smfq):
    smfq.load(
        *(
            polling(night, "A", "warning", lpar=lpar, qsg=qsg)
            for night in range(2)
            for lpar, qsg in (("SYSA", "GRPA"), ("SYSB", "GRPB"))
        )
    )
    assert story(smfq, "few-valid-gets", range(2)) == ["new new", "ongoing ongoing"]
    assert len(smfq.report("findings")) == 2


def dynamic_name(prefix, made):
    return f"{prefix}{(made - datetime(1900, 1, 1)) // timedelta(microseconds=1) << 12:016X}"


def abandoned(night, count, prefix="AMQ."):
    names = [dynamic_name(prefix, at(night, f"08:{minute:02}")) for minute in range(count)]
    queues = [{"QUEUE": name, "RECORD": "FULL", "CURRENT_DEPTH": 400} for name in names]
    return interval(at(night, "10:00"), QQST=queues)


def test_dynamic_queues_of_one_model_are_one_finding_until_there_are_many(smfq):
    smfq.load(abandoned(0, 1), abandoned(1, 2), abandoned(2, 10), abandoned(3, 1, "SHOP."))
    assert story(smfq, "queue-backlog", range(4)) == [
        *("new", "ongoing ongoing", " ".join(["worse"] * 10), "new")
    ]
    assert {row["object"] for row in smfq.report("findings")} == {"AMQ.*", "SHOP.*"}


def test_dynamic_queues_of_two_models_are_two_findings(smfq):
    def polled(night, model):
        name = dynamic_name("AMQ.", at(night, "14:00"))
        queue = {"BASE_NAME": name, "OPEN_NAME": model, "GET_COUNT": 2000, "TOTAL_VALID_GETS": 99}
        return task(at(night, "14:10"), [queue | {"OPEN_COUNT": 1}])

    smfq.load(polled(0, "WEB.MODEL"), polled(1, "WEB.MODEL"), polled(2, "ATM.MODEL"))
    assert story(smfq, "few-valid-gets", range(3)) == ["new", "ongoing", "new"]


@pytest.mark.parametrize(
    "name, address, user, is_new",
    [
        ("SHOP.IN", "198.51.100.9", "SHOPID", False),
        ("SHOP.IN", "198.51.100.4", "GUEST", True),
        ("TOOLS.IN", "198.51.100.4", "SHOPID", True),
    ],
)
def test_a_client_is_known_by_its_channel_and_user(smfq, name, address, user, is_new):
    def reads(night, name, address, user):
        queue = {"BASE_NAME": "SHOP.REPLY", "GET_COUNT": 70, "TOTAL_VALID_GETS": 70}
        return task(at(night, "12:10"), [queue], channel(name, address) | {"MVS_USERID": user})

    smfq.load(reads(0, "SHOP.IN", "198.51.100.4", "SHOPID"), reads(1, name, address, user))
    assert story(smfq, "new-consumer", [1], "--baseline", day(0)) == ["new" * is_new]


def test_findings_and_acknowledgements_of_format_2_carry_over(smfq):
    """smfq 1.1.0 checked the first of these nights, and A was acknowledged."""
    smfq.write("smf.db", gzip.decompress((ROOT / "testdata/formats/tracked/2.db.gz").read_bytes()))
    smfq.load(*nights(A=".ww", B=".w-", C=".-"))
    rows = tracked(smfq, 1)
    assert {name: row["status"] for name, row in rows.items()} == {
        "A": "acknowledged",
        "B": "ongoing",
        "C": "resolved",
    }
    assert rows["A"]["evidence"].endswith("Acknowledged: known")
    assert statuses(smfq, 2) == {"A": "acknowledged", "B": "resolved"}
