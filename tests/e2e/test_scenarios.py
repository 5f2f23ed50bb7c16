"""Each scenario of the sample shows its incident, and nothing else."""

import pytest
from figures import cut

GOOD_DAY = ["--baseline", "2025-03-03"]


def findings(smfq, scenario, size, *options, code=0):
    smfq.run("sample", "--scenario", scenario, "--size", size, "--seed", 3, "-o", "scenario.smf")
    smfq.run("load", "scenario.smf")
    rows = smfq.rows("check", *options, code=code)
    return [row for row in rows if row["severity"] != "not checked"]


@pytest.mark.parametrize("size", ["1M", "24M"])
def test_a_healthy_site_has_no_finding(smfq, size):
    assert findings(smfq, "healthy", size) == []
    assert {row["severity"] for row in smfq.rows("check", *GOOD_DAY)} <= {"not checked"}


@pytest.mark.parametrize(
    "scenario, rule, place, options, code",
    [
        ("full-buffer-pool", "pool-exhausted", "buffer pool 1", [], 4),
        ("slow-log", "slow-log-writes", "log copy 1", [], 0),
        ("stuck-channel", "channel-retrying", "TO.BRANCH", [], 0),
        ("poison-message", "backouts", "PAYS", [], 0),
        ("stray-consumer", "new-consumer", "PAY.REQUEST", GOOD_DAY, 4),
        ("stray-consumer", "few-valid-gets", "PAY.REQUEST", [], 4),
    ],
)
def test_the_first_finding_is_the_cause(smfq, scenario, rule, place, options, code):
    cause, *symptoms = findings(smfq, scenario, "10M", *options, code=code)
    assert (cause["rule"], cause["object"]) == (rule, place)
    assert cause["first_seen"] > "2025-03-04 10:00"
    assert set(cut(symptoms, "cause")) <= {(rule,)}


def test_an_unknown_scenario_lists_the_others(smfq):
    assert "slow-log" in smfq.run("sample", "--scenario", "flood", "-o", "x", code=2).stderr
