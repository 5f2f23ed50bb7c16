"""check --track and ack: what is new, what goes on, and what has stopped."""

import itertools
import json
import shutil

import pytest
from nights import day, nights, only, polling, statuses, tracked, window

THREE = [
    {"A": "new", "B": "new"},
    {"A": "ongoing", "B": "resolved"},
    {"A": "ongoing", "B": "ongoing", "C": "new"},
]


def test_three_nights_and_their_reruns(smfq):
    smfq.load(*nights(A="www", B="w-w", C="--w"))
    first = [tracked(smfq, night) for night in range(3)]
    assert [{name: row["status"] for name, row in rows.items()} for rows in first] == THREE
    assert [tracked(smfq, night) for night in (2, 0, 1)] == [first[2], first[0], first[1]]
    ids = {(name, row["finding_id"]) for rows in first for name, row in rows.items()}
    assert len(ids) == len({finding_id for _, finding_id in ids}) == 3
    assert first[2]["A"]["since"] == first[0]["A"]["began"] < first[2]["A"]["began"]
    assert first[2]["B"]["since"] == first[2]["B"]["began"]
    assert first[1]["B"]["since"] == first[0]["B"]["began"]


def test_the_order_of_the_runs_does_not_matter(smfq):
    smfq.load(*nights(A="www", B="w-w", C="--w"))
    for number, order in enumerate(list(itertools.permutations(range(3)))[2:]):
        other = smfq.beside(f"order{number}")
        shutil.copy(smfq.db, other.db)
        for night in order:
            tracked(other, night)
        assert [statuses(other, night) for night in (2, 1)] == [THREE[2], THREE[1]], order


def test_a_late_night_is_resolved_by_a_later_one_that_was_checked_first(smfq):
    smfq.load(*nights(A="c-c"))
    seen = [statuses(smfq, night, code=code) for night, code in ((1, 0), (0, 4), (2, 4))]
    assert seen == [{}, {"A": "new"}, {"A": "new"}]


def test_the_reference_case(smfq, reference):
    smfq.run("load", reference / "cases" / "three-nights.smf")
    seen = []
    for first in (4, 5, 6):
        options = ["--from", f"2025-03-0{first}", "--to", f"2025-03-0{first + 1}"]
        rows = smfq.rows("check", "--track", *options, code=4)
        seen.append({row["object"][-1]: row["status"] for row in rows if row["status"]})
    assert seen == [*THREE[:2], {"A": "ongoing", "C": "new"}]


def test_without_track_nothing_is_written_or_added(smfq):
    smfq.load(*nights(A="w"))
    before = smfq.db.read_bytes()
    plain = list(smfq.rows("check")[0])
    assert smfq.db.read_bytes() == before
    added = ["finding_id", "status", "since"]
    assert list(smfq.rows("check", "--track")[0]) == [*plain[:19], *added, *plain[19:]]
    assert "--track" in smfq.run("check", "--only-new", code=2).stderr


def test_only_new_shows_and_fails_for_what_is_new_or_worse(smfq):
    smfq.load(*nights(A="wccw-"))
    expected = [("new", 0), ("worse", 4), (None, 0), (None, 0), (None, 0)]
    for night, (status, code) in enumerate(expected):
        options = ["--track", "--only-new", *window(night), *only(smfq, "few-*|dead-*")]
        rows = smfq.rows("check", *options, code=code)
        assert [row["status"] for row in rows] == ([status] if status else [])
    assert statuses(smfq, 2, code=4) == {"A": "ongoing"}
    assert statuses(smfq, 4, "--fail-on", "warning") == {"A": "resolved"}


def test_resolved_is_shown_once_and_missing_data_resolves_nothing(smfq):
    others = [polling(night, "B", "clear", qmgr="MQ02") for night in range(5)]
    smfq.load(*nights(A="w.w--"), *others)
    assert [statuses(smfq, night).get("A") for night in range(5)] == [
        "new",
        None,
        "ongoing",
        "resolved",
        None,
    ]


def test_a_shared_queue_is_resolved_only_with_data_from_the_members_that_had_it(smfq):
    def member(night, qmgr, level):
        return polling(night, "Q", level, structure="S1", qsg="G1", qmgr=qmgr)

    smfq.load(
        member(0, "MQ01", "warning"),
        member(1, "MQ02", "warning"),
        member(2, "MQ01", "clear"),
        member(3, "MQ02", "clear"),
    )
    assert [statuses(smfq, night).get("Q") for night in range(4)] == [
        "new",
        "ongoing",
        None,
        "resolved",
    ]


@pytest.mark.parametrize(
    "narrow", [["--queue", "b*"], ["--qmgr", "MQ02"], ["--application", "OTHER"]], ids=str
)
def test_a_check_with_filters_changes_nothing_outside_them(smfq, narrow):
    others = [polling(night, "B", "clear", job="OTHER", qmgr="MQ02") for night in range(3)]
    smfq.load(*nights(A="w.w"), polling(1, "B", "clear", job="OTHER"), *others)
    assert statuses(smfq, 0) == {"A": "new"}
    assert statuses(smfq, 0, *narrow) == statuses(smfq, 1, *narrow) == {}
    assert statuses(smfq, 2) == {"A": "ongoing"}


def test_the_same_filter_each_night_resolves_what_it_found(smfq):
    smfq.load(*nights(A="ww-"))
    seen = [statuses(smfq, night, "--application", "POLLER")["A"] for night in range(3)]
    assert seen == ["new", "ongoing", "resolved"]


def test_late_data_makes_no_second_night(smfq):
    smfq.load(*nights(A="w"))
    assert statuses(smfq, 0) == {"A": "new"}
    smfq.load(polling(0, "B", "warning", qmgr="MQ02", time="23:10"))
    assert statuses(smfq, 0) == {"A": "new", "B": "new"}


def test_a_check_with_no_times_moves_on_with_the_data(smfq):
    def whole():
        return {row["object"]: row["status"] for row in smfq.rows("check", "--track")}["A"]

    smfq.load(*nights(A="w"))
    assert [whole(), whole()] == ["new", "new"]
    smfq.load(*nights(A=".w"))
    assert [whole(), whole()] == ["ongoing", "ongoing"]


def test_silencing_a_finding_does_not_resolve_it(smfq):
    smfq.load(*nights(A="www"))
    smfq.write("rules.csv", "rule,setting,value,object\nfew-valid-gets,enabled,no,A\n")
    assert statuses(smfq, 0) == {"A": "new"}
    assert statuses(smfq, 1, "--rules", "rules.csv") == {}
    assert statuses(smfq, 2) == {"A": "ongoing"}


def test_the_terminal_gives_ids_and_statuses(smfq):
    smfq.load(*nights(A="ww", B="w-"))
    first = tracked(smfq, 0)
    shown = smfq.run("check", "--track", *window(1), "--format", "table").stdout
    assert "1 warning; 1 ongoing, 1 resolved" in shown
    assert f"{first['A']['finding_id']}: ongoing since {first['A']['began'][:16]}" in shown
    assert "\nresolved  few-valid-gets: B on MQ01" in shown


def test_json_gives_each_time_in_the_zone_that_held_then(smfq):
    smfq.load(*(polling(n, "A", "warning", utc_offset=o) for n, o in enumerate([-210, -150])))
    tracked(smfq, 0)

    def first(*options):
        return json.loads(smfq.run("check", *options, "--format", "json").stdout.splitlines()[0])

    row = first("--track", *window(1))
    assert row["first_seen_iso"] == row["last_seen_iso"] == f"{day(1)}T14:10:00-02:30"
    assert row["since_iso"] == row["since"].replace(" ", "T") + "-03:30"
    assert first("--utc")["first_seen_iso"] == f"{day(0)}T17:40:00+00:00"


class TestAck:
    @staticmethod
    def start(smfq, letters, *options):
        smfq.load(*nights(A=letters))
        finding_id = tracked(smfq, 0, code=4 * (letters[0] == "c"))["A"]["finding_id"]
        assert "few-valid-gets: A on MQ01" in smfq.run("ack", finding_id.upper(), *options).stderr
        return finding_id

    def test_it_holds_until_its_date(self, smfq):
        self.start(smfq, "ccc", "--until", day(2), "--note", "It's known, = change 7")
        row = tracked(smfq, 1)["A"]
        assert row["status"] == "acknowledged"
        assert row["evidence"].endswith("Acknowledged: It's known, = change 7")
        assert statuses(smfq, 2, code=4) == {"A": "ongoing"}
        assert [row["state"] for row in smfq.rows("ack")] == ["expired"]

    def test_it_ends_for_good_when_the_finding_gets_worse(self, smfq):
        self.start(smfq, "w-wcw")
        seen = [statuses(smfq, night, code=4 * (night == 3))["A"] for night in range(1, 5)]
        assert seen == ["resolved", "acknowledged", "worse", "ongoing"]
        assert [row["state"] for row in smfq.rows("ack", "--list")] == ["got worse"]

    def test_it_is_listed_and_undone(self, smfq):
        smfq.env["LOGNAME"] = "kim"
        finding_id = self.start(smfq, "c", "--note", "later")
        (row,) = smfq.rows("ack", "--list")
        assert (row["finding_id"], row["who"], row["note"]) == (finding_id, "kim", "later")
        assert statuses(smfq, 0, "--only-new") == {}
        smfq.run("ack", "--undo", finding_id)
        assert smfq.rows("ack") == []
        assert statuses(smfq, 0, code=4) == {"A": "new"}
        assert "not acknowledged" in smfq.run("ack", "--undo", finding_id, code=1).stderr

    def test_mistakes_change_nothing(self, smfq):
        finding_id = self.start(smfq, "w", "--note", "first")
        assert "no finding 'x'" in smfq.run("ack", finding_id, "x", "--note", "b", code=1).stderr
        assert "has passed" in smfq.run("ack", finding_id, "--until", day(0), code=2).stderr
        for words in (["--note", "b"], ["--undo"], [finding_id, "--until", "soon"]):
            smfq.run("ack", *words, code=2)
        assert [row["note"] for row in smfq.rows("ack")] == ["first"]
