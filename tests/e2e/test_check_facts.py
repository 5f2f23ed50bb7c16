"""A finding says what the records show, and a rule is clear only where it saw them."""

import shlex

import pytest
from records import batch, cics, interval, task
from rule_cases.building import lasting
from test_check import at, findings, flowing, pick, text, unchecked


def use(when, name="APP.Q", who=batch("JOBA"), wtas=(), qmgr="MQ01", **fields):
    queue = {"BASE_NAME": name} | fields
    return task(when, [queue], wtid=who, wtas=lasting(1800, when) | dict(wtas), qmgr=qmgr)


def put(when, count, name="APP.Q", **more):
    return use(when, name, PUT_COUNT=count, TOTAL_VALID_PUTS=count, **more)


def test_task_records_with_no_queue_clear_no_rule_on_queues(smfq):
    smfq.load(put(at(1), 5), task(at(1), wtid=batch("JOBB"), qmgr="MQ02"))
    for options, qmgr in ([], "MQ02"), (["--qmgr", "MQ02"], None):
        rows = unchecked(smfq, *options)
        for rule in "few-valid-gets", "outside-syncpoint", "scanning-gets":
            assert rows[rule]["qmgr"] == qmgr
            assert rows[rule]["evidence"].endswith("probably because ACCTQ is off")
        assert "backouts" not in rows


def lose_accounting(smfq):
    """From 03:00, task records lack LOST.Q, which has three quarters of the puts."""
    for half in range(1, 13):
        when = at(half / 2)
        queues = [{"QUEUE": "APP.Q", "PUT": 2000}, {"QUEUE": "LOST.Q", "PUT": 6000}]
        yield interval(when, QMST={"PUT": 8000}, QQST=queues) + put(when, 2000)
        yield put(when, 6000, "LOST.Q") if half <= 6 else ""


def test_partial_accounting_gives_its_start_its_share_and_the_missing_queue(smfq):
    smfq.load(*lose_accounting(smfq))
    (finding,) = findings(smfq)
    assert (finding["rule"], finding["began"]) == ("partial-accounting", "2025-03-04 03:00:00")
    assert "cover 25% of the 16,000 puts and gets" in finding["evidence"]
    assert finding["evidence"].endswith("they lack the work of LOST.Q.")


def test_a_trace_that_is_on_for_a_sample_is_not_partial(smfq):
    statistics = [interval(at(half / 2), QMST={"PUT": 8000}) for half in range(1, 13)]
    smfq.load(*statistics, put(at(2.25), 8000))
    assert findings(smfq, "--rule", "partial-accounting") == []


@pytest.mark.parametrize(
    "suspensions, options, severity",
    [
        ([70, 0, 0], [], "note"),
        ([0, None, 70, 0], [], "note"),
        ([70, 3, 0], [], "critical"),
        ([0, 70, 0], [], "critical"),
        ([0, 70, 0], ["--from", "2025-03-04 01:00"], "critical"),
        ([70], [], "critical"),
    ],
)
def test_the_first_record_of_a_trace_alone_is_no_fault(smfq, suspensions, options, severity):
    smfq.load(
        *(
            interval(at(1 + i / 2), QPST={"BUFFER_COUNT": 9, "SUSPEND_NO_BUFFERS": count})
            for i, count in enumerate(suspensions)
            if count is not None
        )
    )
    code = 4 if severity == "critical" else 0
    (finding,) = findings(smfq, "--rule", "pool-exhausted", *options, code=code)
    assert finding["severity"] == severity
    assert ("first record" in finding["evidence"]) == (severity == "note")


def test_a_private_queue_has_a_depth_in_partial_records(smfq):
    row = {"QUEUE": "APP.Q", "RECORD": "PARTIAL", "INPUT_HANDLES": 1}
    smfq.load(*(interval(at(i / 2), QQST=row | {"CURRENT_DEPTH": 70 * i}) for i in range(1, 6)))
    assert findings(smfq)[0]["evidence"].endswith("Depth rose from 70 to 350 in 4 intervals.")


@pytest.mark.parametrize(
    "fields, advice",
    [
        ({"PUT1_COUNT": 1}, None),
        ({"PUT1_COUNT": 1, "GENERATED_MSGS": 1}, "TRIGTYPE(FIRST)"),
        ({"PUT_COUNT": 1, "OPEN_COUNT": 1}, "Use MQPUT1"),
    ],
)
def test_advice_on_churn_fits_what_the_transaction_does(smfq, fields, advice):
    smfq.load(*(use(at(1), who=cics("ORD1"), TOTAL_VALID_PUTS=1, **fields) for _ in range(1000)))
    rows = findings(smfq)
    assert [advice in row["advice"] for row in rows] == ([True] if advice else [])


def test_a_backout_names_the_queue_that_was_read(smfq):
    work = {"COMMIT_COUNT": 100, "BACKOUT_COUNT": 2000}
    smfq.load(use(at(1), "BAD.Q", wtas=work, GET_COUNT=2100, TOTAL_VALID_GETS=2100), put(at(1), 9))
    assert findings(smfq)[0]["evidence"].endswith("it got 2,100 messages from BAD.Q.")


def test_an_onset_is_on_the_hour_and_the_command_repeats_the_figures(smfq):
    smfq.load(
        *(
            use(at(9 + i / 2 - 1 / 60), GET_COUNT=gets, TOTAL_VALID_GETS=700)
            for i, gets in enumerate([700, 700, 700, 9000, 14000])
        )
    )
    (finding,) = findings(smfq)
    assert pick([finding], "began", "worst_secs") == [("2025-03-04 10:00:00", 1800)]
    assert finding["evidence"].startswith("Worst at 2025-03-04 10:30 (30 min): 5.00% of 14,000")
    rows = smfq.rows(*shlex.split(finding["command"])[1:])
    assert [(row["period"][11:16], row["gets"]) for row in rows] == [
        ("09:00", 700),
        ("09:30", 700),
        ("10:00", 9000),
        ("10:30", 14000),
    ]


def test_a_terminal_counts_rules_unless_it_is_wide(smfq):
    smfq.load(put(at(1), 5))
    asked = ["--rule", "few-valid-gets", "--rule", "dead-letters", "--rule", "pool-exhausted"]
    assert "Clear 2 rules" in flowing(text(smfq, *asked))
    assert "pool-exhausted" not in text(smfq, *asked)
    assert "Clear dead-letters, few-valid-gets" in flowing(text(smfq, *asked, "--wide"))
    assert "pool-exhausted" in text(smfq, *asked, "--wide")
