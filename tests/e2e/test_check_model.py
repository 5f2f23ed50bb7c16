"""The check judges the whole model: a seeded part of the sweep, and a walk over the measures."""

import random
import re
import shlex

import pytest
from conftest import Smfq
from records import ROOT
from sweep.faults import FAULTS
from sweep.site import SHAPES
from sweep.trials import Trial, run

RULES = {path.stem for path in (ROOT / "queries" / "rules").glob("*.sql")}


def declared():
    """Each measure's comment, by its source and name."""
    for path in (ROOT / "queries" / "model").glob("*.sql"):
        pattern = r"((?:^  --.*\n)+)(?:(?!  --).*\n)*?(?!  --).*?\bAS ([a-z][a-z0-9_]*)\b"
        for comment, name in re.findall(pattern, path.read_text(), re.M):
            yield (path.stem, name), re.sub(r"\n  --   +", " ", comment)


def said(comment, word):
    found = re.search(rf"^  -- {word} (.*)", comment, re.M)
    return found[1] if found else None


MEASURES = dict(declared())
JUDGED = {key for key, text in MEASURES.items() if said(text, "judge") or said(text, "judged-by")}


def test_each_failure_limit_and_cost_is_judged_or_says_why_not(smfq):
    listed = smfq.rows("describe", "measures")
    assert {row["name"] for row in listed if row["kind"] in ("failure", "cost")} <= {
        name for _, name in MEASURES
    }
    for key, comment in MEASURES.items():
        if said(comment, r"\w+ (?:failure|cost):") or said(comment, "limit"):
            assert (key in JUDGED) != bool(said(comment, "unjudged")), key


def test_measures_name_real_rules_and_causes():
    general = {name for (_, name), comment in MEASURES.items() if said(comment, "judge")}
    for key, comment in MEASURES.items():
        assert set((said(comment, "judged-by") or "").split()) <= RULES, key
        assert set((said(comment, "symptom-of") or "").split()) <= RULES | general | {
            "last-resort"
        }, key


def test_the_sweep_has_a_fault_for_each_judged_measure():
    assert set(FAULTS) == JUDGED


@pytest.fixture(scope="module")
def swept(tmp_path_factory):
    smfq = Smfq(tmp_path_factory.mktemp("sweep"))
    return smfq, run(smfq, [Trial("online", measure) for measure in FAULTS], random.Random(11))


def test_planted_faults_are_found_on_the_right_object(swept):
    missed = [trial.measure for trial in swept[1] if not trial.is_found]
    assert len(missed) <= 0.05 * len(FAULTS), missed


def test_a_general_finding_leads_to_a_report_that_has_its_measure(swept):
    smfq, trials = swept
    for trial in trials:
        if trial.is_found and said(MEASURES[trial.measure], "judge"):
            rows = smfq.rows(*shlex.split(trial.findings[0]["command"])[1:])
            assert any(row.get(trial.measure[1]) for row in rows), trial.measure


@pytest.mark.parametrize("shape", SHAPES)
def test_a_healthy_site_gets_no_warning(smfq, shape):
    trials = run(smfq, [Trial(shape), Trial(shape)], random.Random(11))
    assert [row["evidence"] for trial in trials for row in trial.warnings] == []


@pytest.mark.parametrize(
    "dump, true",
    [
        ("mq8-statistics", {("checkpoint-rate", "MQPC")}),
        ("mq8-accounting", set()),
        ("mq8-channels", set()),
        ("mq10-mixed", {("restart", "MQ1A")}),
    ],
)
def test_real_dumps_get_no_false_warning(loaded, dump, true):
    rows = loaded(dump).rows("check")
    warned = {
        (row["rule"], row["qmgr"]) for row in rows if row["severity"] in ("warning", "critical")
    }
    assert warned == true
