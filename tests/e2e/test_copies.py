"""A file's origin never changes its answer."""

import shutil

import pytest
from conftest import Smfq
from records import ROOT

REPORTS = sorted((ROOT / "queries" / "reports").glob("*.sql"))


@pytest.fixture(scope="module")
def pruned(tmp_path_factory):
    """A small sample, of which the first days are summarised."""
    program = Smfq(tmp_path_factory.mktemp("pruned"))
    program.run("sample", "--days", 4, "--size", "2M", "-o", "sample.smf")
    program.run("load", "sample.smf")
    program.run("prune", "--keep-detail", 1)
    assert program.sql("SELECT count(*) > 0 FROM daily_WQ") == [(1,)]
    return program


def outcome(program, *arguments):
    with program.start(*arguments, stdout=-1, stderr=-1) as process:
        return process.communicate(), process.returncode


@pytest.mark.parametrize("path", REPORTS, ids=lambda path: path.stem)
def test_a_copy_of_a_report_gives_the_same_answer(pruned, path):
    copy = shutil.copy(path, pruned.folder)
    for options in ([], ["--by", "15m", "--last", "5h", "--qmgr", "MQ*"]):
        original = outcome(pruned, "report", path.stem, *options)
        assert outcome(pruned, "report", copy, *options) == original
        assert original[1] == 0 or options


def test_copies_of_the_rules_give_the_same_answer_on_summaries(pruned):
    original = outcome(pruned, "check")
    assert outcome(pruned, "check", "--rule-dir", ROOT / "queries" / "rules") == original
    assert original[1] in (0, 4)
