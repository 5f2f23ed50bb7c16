"""Each rule at its threshold. The records are in rule_cases/."""

import re
import shlex
from graphlib import TopologicalSorter

import pytest
from conftest import Smfq
from figures import cut
from nights import only
from records import ROOT, task
from rule_cases import CASES
from rule_cases.building import NOON
from rule_cases.queues import depths

FILES = {path.stem: path.read_text() for path in (ROOT / "queries" / "rules").glob("*.sql")}

# Each case has a queue manager to itself, so that one database and one run serve them all.
ROWS = [(rule, *case) for rule, cases in CASES.items() for case in cases if len(case) == 2]
APART = [(rule, *case) for rule, cases in CASES.items() for case in cases if len(case) == 3]
QMGRS = [f"Q{number:03}" for number in range(len(ROWS))]


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    smfq = Smfq(tmp_path_factory.mktemp("rules"))
    smfq.load(*(builder(qmgr) for qmgr, (_, builder, _) in zip(QMGRS, ROWS)))
    return smfq, smfq.rows("check", "--baseline", "2025-03-03", code=4)


def assert_finding(smfq, rows, qmgr, rule, severity):
    found = [row for row in rows if (row["rule"], row["qmgr"]) == (rule, qmgr)]
    assert [row["severity"] for row in found] == ([severity] if severity else [])
    for finding in found:
        assert any(character.isdigit() for character in finding["evidence"])
        program, *arguments = shlex.split(finding["command"])
        assert (program, arguments[:2]) == ("smfq", ["report", finding["report"]])
        assert smfq.rows(*arguments), finding["command"]
        if finding["next_command"] and finding["application"]:
            assert smfq.rows(*shlex.split(finding["next_command"])[1:]), finding["next_command"]


@pytest.mark.parametrize(
    "qmgr, rule, severity", [(qmgr, row[0], row[2]) for qmgr, row in zip(QMGRS, ROWS)]
)
def test_threshold(checked, qmgr, rule, severity):
    assert_finding(*checked, qmgr, rule, severity)


@pytest.mark.parametrize("rule, builder, severity, options", APART)
def test_threshold_with_options(smfq, rule, builder, severity, options):
    smfq.load(builder("MQ01"))
    rows = smfq.rows("check", *options, *only(smfq, rule), code=4 if severity == "critical" else 0)
    assert_finding(smfq, rows, "MQ01", rule, severity)


@pytest.mark.parametrize(
    "levels, climb",
    [
        ([7, 7, 300, 900, 2000, 2001, 2002, 2003], "from 7 to 2,003 in 6 intervals"),
        ([7, 300, 300, 290, 800, 900, 1000], "from 7 to 1,000 in 6 intervals"),
        ([2, 9000, 40, 50, 600, 700], "from 40 to 700 in 3 intervals"),
    ],
)
def test_a_backlog_gives_its_whole_climb(smfq, levels, climb):
    smfq.load(depths(*levels)("MQ01"))
    (finding,) = [row for row in smfq.rows("check") if row["severity"] == "warning"]
    assert finding["evidence"].endswith(f"Depth rose {climb}.")


@pytest.mark.parametrize(
    "rule",
    [
        "readlist-scrolling",
        "readlist-nearing",
        "few-valid-gets",
        "valid-gets-nearing",
        "worsening-gets",
        "unindexed-gets",
        "scanning-gets",
        "repeated-browsing",
        "expired-messages",
        "dead-letters",
        "pool-zero-messages",
    ],
)
def test_a_finding_on_a_queue_names_the_application_and_the_start_of_its_task(checked, rule):
    first = QMGRS[[row[0] for row in ROWS].index(rule)]
    found = [row for row in checked[1] if (row["rule"], row["qmgr"]) == (rule, first)]
    assert cut(found, "application", "began") == [("JOBA", "2025-03-04 11:50:00")]


def test_a_backlog_does_not_blame_the_readers_where_handles_are_not_recorded(smfq):
    smfq.load(depths(0, 40, 80, 100, readers=None, length=84)("MQ01"))
    (finding,) = [row for row in smfq.rows("check") if row["severity"] == "warning"]
    assert finding["evidence"] == "Depth rose from 0 to 100 in 3 intervals."


@pytest.mark.parametrize(
    "rule, column, value",
    [("few-valid-gets", "valid_pct", 10), ("expired-messages", "expired_pct", 5)],
)
def test_the_command_for_a_shared_queue_shows_the_groups_figure(smfq, rule, column, value):
    queue = {"BASE_NAME": "APP.Q", "CF_STRUCTURE": "APP1", "GET_COUNT": 1000}
    putting = queue | {"TOTAL_VALID_PUTS": 1000}
    getting = queue | {"TOTAL_VALID_GETS": 200, "GET_MESSAGES_EXPIRED_COUNT": 50}
    smfq.load(
        task(NOON, [putting], qmgr="MQ0A", qsg="QSG1"),
        task(NOON, [getting], qmgr="MQ0B", qsg="QSG1"),
    )
    (command,) = [row["command"] for row in smfq.rows("check") if row["rule"] == rule]
    assert [row[column] for row in smfq.rows(*shlex.split(command)[1:])] == [value]


@pytest.mark.parametrize("rule", sorted(FILES.keys() | CASES.keys()))
def test_every_rule_has_a_near_miss_and_a_case_for_each_severity(rule):
    declared = re.search(r"^-- severity +(.*)", FILES[rule], re.M)[1].split(", ")
    assert {case[1] for case in CASES.get(rule, [])} == {None, *declared}


def test_headers_name_real_rules_and_no_rule_is_its_own_cause():
    others = {
        rule: " ".join(re.findall(r"^-- (?:symptom-of|precedes) +(\w.*)", text, re.M)).split()
        for rule, text in FILES.items()
    }
    assert set(TopologicalSorter(others).static_order()) == set(FILES)


def test_every_threshold_is_used_and_every_parameter_is_bound(smfq):
    rows = smfq.rows("check", "--print-rules")
    settings = {(row["rule"], row["setting"]) for row in rows if row["setting"] != "enabled"}
    general = [rule for rule, text in FILES.items() if "\n-- judges" in text]
    settings = {
        (rule, name)
        for rule, name in settings
        if rule not in general or f"threshold  {name} " in FILES[rule]
    }
    shared = {f"{rule}_{name}".replace("-", "_") for rule, name in settings}
    shared |= {"baseline_from", "baseline_to", "current_from", "current_to", "shift", "bounds"}
    for rule, text in FILES.items():
        own = {name for owner, name in settings if owner == rule}
        assert set(re.findall(r":([a-z_]+)", text)) - shared == own, rule
