"""How check merges, ranks and shows findings, and what it says of the sample and real dumps."""

import json
import shlex
from datetime import datetime, timedelta

import pytest
from nights import only
from records import batch, interval, task

DAY = datetime(2025, 3, 4)


def at(hours, day=0):
    return DAY + timedelta(days=day, hours=hours)


def scrolled(when, per_move, name="APP.Q", structure="APP1", qsg="QSGA", job="JOBA", **header):
    queue = {"BASE_NAME": name, "CF_STRUCTURE": structure, "GET_COUNT": 1000}
    calls = {"CFCOUNT_GET_READLIST": 1000 * per_move, "CFCOUNT_GET_MOVE": 1000}
    queue |= {"TOTAL_VALID_GETS": 1000, **calls}
    return task(when, [queue], wtid=batch(job), qsg=qsg, **header)


def polled(when, name="APP.Q", valid=100, structure="", job="JOBA", **header):
    queue = {"BASE_NAME": name, "CF_STRUCTURE": structure, "GET_COUNT": 1000}
    return task(when, [queue | {"TOTAL_VALID_GETS": valid}], wtid=batch(job), **header)


def redriven(when, structure="APP1", qsg="QSGA", **header):
    calls = {"STRUCTURE_NAME": structure, "IXLLSTM_CALLS": 1000, "IXLLSTM_REDRIVES": 500}
    return interval(when, QEST=calls, qsg=qsg, **header)


def spilled(when, pool=1, **header):
    row = {"BUFFERPOOL": pool, "BUFFER_COUNT": 100, "DEFER_WRITE_THOLD_REACHED": 2}
    return interval(when, QPST=row, **header)


def findings(smfq, *arguments, code=0):
    rows = smfq.rows("check", *arguments, code=code)
    return [row for row in rows if row["severity"] != "not checked"]


def unchecked(smfq, *arguments, code=0):
    rows = smfq.rows("check", *arguments, code=code)
    return {row["rule"]: row for row in rows if row["severity"] == "not checked"}


def pick(rows, *columns):
    return [tuple(row[column] for column in columns) for row in rows]


def drill(smfq, finding):
    return smfq.rows(*shlex.split(finding["command"])[1:])


def text(smfq, *arguments, code=0):
    return smfq.run("check", "--format", "table", *arguments, code=code).stdout


def flowing(paragraphs):
    return " ".join(paragraphs.split())


WHEN = ("first_seen", "last_seen", "duration_secs", "intervals", "episodes")


def test_a_critical_finding_starts_when_it_became_critical(smfq):
    levels = {9.75: 5, 10: 200, 10.25: 900, 10.5: 300}
    smfq.load(scrolled(at(11, -1), 5), *(scrolled(at(h), level) for h, level in levels.items()))
    (finding,) = findings(smfq, code=4)
    assert finding["severity"] == "critical"
    assert pick([finding], *WHEN) == [("2025-03-04 10:00:00", "2025-03-04 10:30:00", 1800, 3, 1)]
    assert finding["evidence"] == (
        "Worst at 2025-03-04 10:15: 900,000 READLISTs for 1,000 gets (900 each) to take 1,000"
        " messages (900 each). Share of the READLISTs: JOBA 100%."
        " It was at warning level in 2 other intervals, first at"
        " 2025-03-03 11:00."
    )


def test_a_nightly_fault_is_one_finding_that_drills_into_its_worst_night(smfq):
    nights = [spilled(at(hour, day)) for day in range(30) for hour in (2, 2.5)]
    worst = {"BUFFERPOOL": 1, "BUFFER_COUNT": 100, "DEFER_WRITE_THOLD_REACHED": 70}
    smfq.load(*nights, interval(at(3, 6), QPST=worst))
    (finding,) = findings(smfq)
    assert pick([finding], *WHEN) == [
        ("2025-03-04 02:00:00", "2025-04-02 02:30:00", 61 * 1800, 61, 30)
    ]
    assert [row["period"][:10] for row in drill(smfq, finding)] == ["2025-03-10"] * 3


def test_members_of_a_group_share_one_finding_and_groups_do_not(smfq):
    smfq.load(
        *(scrolled(at(10), 5, qmgr=qmgr) for qmgr in ("MQ03", "MQ01", "MQ02")),
        *(redriven(at(10) + timedelta(seconds=i), qmgr=f"MQ0{i}") for i in (2, 3, 1)),
        scrolled(at(10), 4, qmgr="MQ09", qsg="QSGB"),
    )
    assert pick(findings(smfq), "rule", "qsg", "qmgr", "object", "structure", "intervals") == [
        ("readlist-scrolling", "QSGA", "MQ01,MQ02,MQ03", "APP.Q", "APP1", 1),
        ("cf-redrives", "QSGA", "MQ01,MQ02,MQ03", "APP1", "APP1", 1),
        ("readlist-scrolling", "QSGB", "MQ09", "APP.Q", "APP1", 1),
    ]


def test_private_queues_of_one_name_stay_apart(smfq):
    smfq.load(*(polled(at(10), qmgr=qmgr, qsg="QSGA") for qmgr in ("MQ01", "MQ02")))
    assert pick(findings(smfq), "qmgr", "structure") == [("MQ01", None), ("MQ02", None)]


def test_a_shared_queue_that_any_member_reads_has_a_reader(smfq):
    def member(qmgr, readers, minutes):
        row = {"QUEUE": "APP.Q", "STRUCTURE": "APP1", "CURRENT_DEPTH": 500}
        when = at(10) + timedelta(minutes=minutes)
        return interval(when, QQST=row | {"INPUT_HANDLES": readers}, qmgr=qmgr, qsg="QSGA")

    smfq.load(member("MQ01", 0, 0), member("MQ02", 1, 2))
    assert findings(smfq) == []
    assert pick(findings(smfq, "--qmgr", "MQ01"), "rule") == [("queue-backlog",)]


def test_symptoms_follow_only_a_cause_in_the_same_place_and_time(smfq):
    smfq.load(
        scrolled(at(10), 500),
        redriven(at(10)),
        polled(at(10.5), structure="APP1", qsg="QSGA", qmgr="MQ02"),
        polled(at(10), name="OTHER.Q", valid=0, structure="APP1", qsg="QSGA"),
        redriven(at(10), structure="APP2"),
        scrolled(at(1), 5, name="EARLY.Q", structure="APP3"),
        redriven(at(20), structure="APP3"),
    )
    rows = pick(findings(smfq, code=4), "object", "rule", "cause")
    assert rows[0] == ("APP.Q", "readlist-scrolling", None)
    assert set(rows[1:3]) == {
        ("APP.Q", "few-valid-gets", "readlist-scrolling"),
        ("APP1", "cf-redrives", "readlist-scrolling"),
    }
    assert rows[3] == ("OTHER.Q", "few-valid-gets", None)
    assert {(row[0], row[2]) for row in rows[4:]} == {
        ("APP2", None),
        ("APP3", None),
        ("EARLY.Q", None),
    }


def test_a_private_queue_explains_nothing_in_a_structure(smfq):
    queue = {"BASE_NAME": "LOCAL.Q", "GET_COUNT": 1000, "TOTAL_VALID_GETS": 1000}
    searches = {"INDEX": "None", "GET_DEST_SPECIFIC_COUNT": 1000}
    smfq.load(task(at(10), [queue | searches], qsg="QSGA"), redriven(at(10)))
    assert pick(findings(smfq), "rule", "cause") == [
        ("cf-redrives", None),
        ("unindexed-gets", None),
    ]


def test_a_critical_symptom_lifts_its_cause_and_keeps_its_advice(smfq):
    full = interval(at(10), QEST={"STRUCTURE_NAME": "APP1", "STRUCTURE_FULL": 1}, qsg="QSGA")
    smfq.load(scrolled(at(10), 4), full, *(spilled(at(hour), qmgr="MQ02") for hour in range(20)))
    rules = [row["rule"] for row in findings(smfq, code=4)]
    assert rules == ["readlist-scrolling", "structure-full", "pool-deferred-writes"]
    assert "Enlarge the structure" in flowing(text(smfq, code=4))


def test_findings_rank_by_severity_then_size_and_time(smfq):
    smfq.load(
        scrolled(at(10), 4, name="A.SMALL"),
        scrolled(at(10), 90, name="B.LARGE"),
        *(scrolled(at(10 + i / 4), 4, name="C.LONG") for i in range(8)),
        scrolled(at(10), 101, name="D.CRITICAL"),
    )
    objects = [row["object"] for row in findings(smfq, code=4)]
    assert objects == ["D.CRITICAL", "C.LONG", "B.LARGE", "A.SMALL"]


def test_fail_on(smfq):
    smfq.load(
        interval(at(9), QPST={"BUFFER_COUNT": 9, "DASD_READ": 1}),
        spilled(at(10)),
        scrolled(at(11), 500),
    )
    for end, on_warning, on_critical in (("09:30", 0, 0), ("10:30", 4, 0), ("12:00", 4, 4)):
        window = ("--to", f"2025-03-04 {end}", *only(smfq, "pool-*|readlist-*"))
        smfq.run("check", *window, "--fail-on", "warning", code=on_warning)
        smfq.run("check", *window, code=on_critical)
    assert "warning" in smfq.run("check", "--fail-on", "note", code=2).stderr


@pytest.mark.parametrize("name", ["IT'S $(x) `y`", "-Q; rm", 'A"B\\C', "50%_X"])
def test_the_command_runs_whatever_the_names(smfq, name):
    smfq.load(polled(at(10), name=name, utc_offset=-300), polled(at(10), name="50AAX", valid=900))
    smfq.db.rename(smfq.folder / "my 'own'.db")
    (finding,) = findings(smfq, "--db", "my 'own'.db", "--utc", "--raw")
    assert (finding["object"], finding["first_seen"]) == (name, "2025-03-04 15:00:00")
    rows = drill(smfq, finding)
    assert pick(rows, "period", "gets") == [("2025-03-04 15:00:00", 1000)]


def test_a_rule_with_no_data_is_not_checked_in_any_format(smfq):
    smfq.load(interval(at(10), QJST={"length": 104}))
    rules = unchecked(smfq)
    assert "START TRACE(ACCTG) DEST(SMF) CLASS(3)" in rules["readlist-scrolling"]["advice"]
    assert "--baseline" in rules["new-consumer"]["advice"]
    assert "queue sharing group" in rules["cf-redrives"]["evidence"]
    assert {"log-task-busy", "slow-log-writes"} < set(rules)  # The section ends before them.
    assert "checkpoint-rate" not in rules

    lines = smfq.run("check", "--format", "json").stdout.splitlines()
    assert {json.loads(line)["rule"] for line in lines} == set(rules)
    page = smfq.run("check", "--format", "html").stdout
    clear, rest = text(smfq, "--wide").split("\nClear")[1].split("\nNot checked")
    assert {"archive-log-reads", "checkpoint-rate"} < set(flowing(clear).split(", "))
    assert not set(rules) & set(flowing(clear).split(", "))
    assert all(rule in rest and rule in page for rule in rules)
    assert rest.count("START TRACE(ACCTG) DEST(SMF) CLASS(3)") == 1


def test_a_queue_manager_whose_trace_is_off_is_not_checked(smfq):
    smfq.load(polled(at(10), valid=900), interval(at(10), QJST={}, qmgr="MQ02"))
    rules = unchecked(smfq)
    assert (rules["few-valid-gets"]["qmgr"], rules["checkpoint-rate"]["qmgr"]) == ("MQ02", "MQ01")
    assert "No records of accounting class 3 from MQ02:" in flowing(text(smfq))
    assert "few-valid-gets" not in unchecked(smfq, "--qmgr", "MQ01")
    partly = text(smfq, "--wide").split("Clear where checked")[1].split("Not checked")[0]
    assert "few-valid-gets" in partly


def test_a_check_of_one_member_drills_into_that_member(smfq):
    smfq.load(scrolled(at(10), 500, qmgr="MQ01"), scrolled(at(10), 900, qmgr="MQ02"))
    [finding] = findings(smfq, "--qmgr", "MQ01", code=4)
    rows = smfq.rows(*shlex.split(finding["command"])[1:])
    assert [row["readlists_per_move"] for row in rows] == [500]


def test_no_records_is_a_failure_even_when_quiet(smfq):
    smfq.load(polled(at(10)))
    options = ["--quiet", "--from", "2030-01-01", "--format", "table", "-o", "findings.txt"]
    assert "no records to check" in smfq.run("check", *options, code=1).stderr


def test_nothing_is_clear_where_the_selection_is_empty(smfq):
    smfq.load(polled(at(10)), spilled(at(10)))
    result = smfq.run("check", "--from", "2030-01-01", code=1)
    assert " 0 clear" in result.stderr and "no records to check" in result.stderr
    reasons = unchecked(smfq, "--from", "2030-01-01", code=1)
    assert "selection" in reasons["few-valid-gets"]["evidence"]


def test_a_filter_that_a_rule_cannot_apply_leaves_it_not_checked(smfq):
    smfq.load(polled(at(10)), polled(at(10), name="OTHER"), spilled(at(10)))
    assert pick(findings(smfq, "--queue", "app.*"), "object") == [("APP.Q",)]
    assert "--queue" in unchecked(smfq, "--queue", "app.*")["pool-deferred-writes"]["evidence"]


def test_a_baseline_lies_outside_the_selection_and_need_not_end_on_a_quarter(smfq):
    smfq.load(
        polled(at(10), valid=900),
        polled(at(10.1), valid=900, job="THIEF"),
        polled(at(10, 1), valid=900, job="THIEF"),
    )
    (finding,) = findings(smfq, "--baseline", "2025-03-04..2025-03-04 10:05")
    assert pick([finding], "rule", "application", "first_seen") == [
        ("new-consumer", "THIEF", "2025-03-04 10:06:00")
    ]
    later = findings(smfq, "--baseline", "2025-03-04..2025-03-04 10:05", "--from", "2025-03-05")
    assert pick(later, "first_seen") == [("2025-03-05 10:00:00",)]
    assert findings(smfq, "--baseline", "2025-03-04..2025-03-05") == []
    for baseline in ("2025-01-01..2025-01-02", "2025-01-01..2026-01-01"):
        assert "baseline" in unchecked(smfq, "--baseline", baseline)["new-consumer"]["evidence"]
    smfq.run("check", "--baseline", "2025-03-05..2025-03-04", code=2)


def test_paragraphs_fit_the_terminal_and_repeats_are_cut_short(smfq):
    smfq.load(*(polled(at(10), name=f"Q{i}", valid=100 + i) for i in range(5)))
    smfq.env["COLUMNS"] = "60"
    shown = text(smfq)
    assert max(len(line) for line in shown.splitlines() if " smfq " not in line) <= 60
    assert shown.count("WARNING") == 3 and "2 more" in shown and "\x1b" not in shown
    assert text(smfq, "--wide").count("WARNING") == 5


class TestRulesFile:
    @pytest.fixture(autouse=True)
    def load(self, smfq):
        smfq.load(
            polled(at(10), name="PAY.A"),
            polled(at(10), name="PAY.B", valid=150, qmgr="MQ02"),
            polled(at(11), name="PAY.B", valid=210, qmgr="MQ02"),
            spilled(at(10), pool=3),
        )

    @staticmethod
    def objects(smfq, *rows, heading="rule,setting,value,object,qmgr"):
        smfq.write("rules.csv", "\n".join([heading, *rows]))
        return {row["object"] for row in findings(smfq, "--rules", "rules.csv")}

    @pytest.mark.parametrize(
        "rows, left",
        [
            ([], {"PAY.A", "PAY.B", "buffer pool 3"}),
            (["few-valid-gets,valid_pct,11%"], {"PAY.A", "buffer pool 3"}),
            (['Few-Valid-Gets,MIN_GETS,"1,001"'], {"buffer pool 3"}),
            (["few-valid-gets,except,SYSTEM.* | *.b"], {"PAY.A", "buffer pool 3"}),
            (["pool-*,enabled,no"], {"PAY.A", "PAY.B"}),
            (["*,enabled,off,pay.*"], {"buffer pool 3"}),
            (["*,enabled,no,3"], {"PAY.A", "PAY.B"}),
            (["few-valid-gets,enabled,no,,MQ02"], {"PAY.A", "buffer pool 3"}),
            (["*,enabled,no", "pool-deferred-writes,enabled,yes"], {"buffer pool 3"}),
            (["few-valid-gets,enabled,yes,PAY.A", "*,enabled,no"], {"PAY.A"}),
            (["*,enabled,no,PAY.A", "*,enabled,yes"], {"PAY.B", "buffer pool 3"}),
        ],
    )
    def test_settings(self, smfq, rows, left):
        assert self.objects(smfq, *rows) == left

    @pytest.mark.parametrize("heading, meant", [("objects,qmgr", "object"), ("qmrg,x", "qmgr")])
    def test_a_misspelt_heading_does_not_silence_everything(self, smfq, heading, meant):
        smfq.write("rules.csv", f"rule,setting,value,{heading},comment\n*,enabled,no,TEST\n")
        assert (
            f"did you mean '{meant}'?" in smfq.run("check", "--rules", "rules.csv", code=1).stderr
        )

    def test_a_spreadsheet_of_another_locale(self, smfq):
        heading = "\ufeffOur rules\r\n\r\nValue;Rule;Setting\r"
        left = self.objects(smfq, "10,5;few-valid-gets;valid_pct\r", heading=heading)
        assert left == {"PAY.A", "buffer pool 3"}

    def test_what_is_silenced_is_never_shown_as_clear(self, smfq):
        self.objects(smfq, "pool-exhausted,enabled,no", "few-valid-gets,enabled,no,PAY.*")
        assert "--rules" in unchecked(smfq, "--rules", "rules.csv")["pool-exhausted"]["evidence"]
        shown = text(smfq, "--rules", "rules.csv")
        assert "(2 silenced)" in shown
        assert "few-valid-gets" not in shown

    @pytest.mark.parametrize(
        "row, message",
        [
            ("few-valid-get;valid_pct;5", "did you mean 'few-valid-gets'?"),
            ("few-valid-gets;valid_pc;5", "did you mean 'valid_pct'?"),
            ("few-valid-gets;enabeld;no", "did you mean 'enabled'?"),
            ("few-valid-gets;per_hour;5", "no setting 'per_hour'"),
            ("few-valid-gets;valid_pct;low", "'low' is not a number"),
            ("few-valid-gets;valid_pct;-1", "'-1' is not a number"),
            ("few-valid-gets;valid_pct;", "'' is not a number"),
            ("few-valid-gets;min_gets;1.000", "ambiguous"),
            ("few-valid-gets;enabled;maybe", "yes or no"),
        ],
    )
    def test_mistakes(self, smfq, row, message):
        smfq.write("rules.csv", f"rule;setting;value;object\n{row}\n")
        result = smfq.run("check", "--rules", "rules.csv", code=1)
        assert "rules.csv: row 2" in result.stderr and message in result.stderr
        assert result.stdout == ""

    @pytest.mark.parametrize("options", [[], ["--decimal-comma", "--bom"]])
    def test_printed_rules_read_back_unchanged(self, smfq, options):
        smfq.run("check", "--print-rules", "-o", "all.csv", *options)
        for command in (["check"], ["check", "--print-rules"]):
            assert smfq.run(*command, "--rules", "all.csv").stdout == smfq.run(*command).stdout

    def test_printed_rules_give_sources_and_changes_and_need_no_database(self, smfq):
        self.objects(smfq, "few-valid-gets,valid_pct,5", "backouts,enabled,no,JOBA")
        rows = smfq.rows("check", "--print-rules", "--rules", "rules.csv", "--db", "none.db")
        assert all(row["source"] and row["meaning"] for row in rows if row["setting"] != "enabled")
        assert set(pick(rows, "rule", "setting", "value", "object", "source")) >= {
            ("checkpoint-rate", "per_hour", 10, None, "IBM MQ documentation"),
            ("readlist-scrolling", "critical_per_move", 100, None, "ours"),
            ("few-valid-gets", "valid_pct", 5, None, "rules file"),
            ("backouts", "enabled", "no", "JOBA", "rules file"),
        }


def test_the_sample_has_the_selector_problem_first_with_its_symptoms(sample):
    cause, *symptoms = findings(sample, code=4)
    assert pick([cause], "severity", "rule", "object", "structure", "cause") == [
        ("critical", "readlist-scrolling", "PAY.REPLY", "APPSTR1", None)
    ]
    # The incident starts at 10:00, within a half-hour accounting interval.
    assert "2025-03-04 10:00" <= cause["first_seen"] <= "2025-03-04 10:30:01"
    assert "first at 2025-03-03" in cause["evidence"]
    assert set(pick(symptoms, "rule", "cause")) == {
        (rule, "readlist-scrolling")
        for rule in ("few-valid-gets", "expired-messages", "queue-backlog", "cf-redrives")
    }
    assert all(drill(sample, finding) for finding in (cause, *symptoms))


def test_the_good_day_of_the_sample_only_warns(sample):
    rows = findings(sample, "--to", "2025-03-04")
    assert set(pick(rows, "severity", "object")) == {("warning", "PAY.REPLY")}


# The figures are those of MQSMFCSV's rows for the same dumps.
REAL = {
    "mq8-statistics": [
        ("warning", "checkpoint-rate", "MQPC", "22 checkpoints an hour (11 in 30 minutes)."),
    ],
    "mq8-accounting": [],
    "mq8-channels": [],
    "mq10-mixed": [
        (
            "warning",
            "restart",
            "MQ1A",
            "Worst at 2026-05-21 16:38 (1 s): It started at 2026-05-21 16:38:11, 43.5 s after its"
            " last statistics; that makes 4 restarts within an hour.",
        ),
    ],
}


@pytest.mark.parametrize("name", REAL)
def test_real_dumps(loaded, name):
    rows = findings(loaded(name))
    assert pick(rows, "severity", "rule", "qmgr", "evidence") == REAL[name]
    assert all(drill(loaded(name), finding) for finding in rows)


def test_the_floor_keeps_a_few_real_redrives_quiet(loaded, tmp_path):
    smfq = loaded("mq8-statistics")
    assert "cf-redrives" not in {row["rule"] for row in smfq.rows("check")}
    (tmp_path / "rules.csv").write_text("rule,setting,value\ncf-redrives,min_calls,1\n")
    rows = findings(smfq, "--rules", tmp_path / "rules.csv")
    (finding,) = (row for row in rows if row["rule"] == "cf-redrives")
    assert finding["object"] == "CSQ_ADMIN" and "95.6% of 68" in finding["evidence"]
