"""What every command has in common."""

import re

import pytest


def test_every_command_has_help_with_examples(smfq):
    commands = re.findall(r"^  (\w+)  ", smfq.run("--help").stdout, re.M)
    assert {"load", "report", "show", "sample"} <= set(commands)
    for command in commands:
        text = smfq.run(command, "--help").stdout
        assert f"smfq {command} " in text.split("Examples:")[1]
        assert smfq.run("help", command).stdout == text
        assert command == "convert" or smfq.run(command, "-h").stdout == text
    assert re.fullmatch(r"smfq \d+\.\d+\.\d+\n", smfq.run("--version").stdout)


@pytest.mark.parametrize(
    "words, message",
    [
        ([], "Usage: smfq COMMAND"),
        (["lod", "x"], "did you mean 'load'?"),
        (["report", "valid-get"], "did you mean 'valid-gets'?"),
        (["report", "valid-gets", "--qeue=X"], "did you mean --queue?"),
        (["load", "--str", "x"], "did you mean --strict?"),
        (["--format", "csv", "report"], "put the command first"),
        (["valid-gets"], "did you mean 'smfq report valid-gets'?"),
        (["compare", "log", "--from", "today"], "'smfq compare --help' lists its options"),
        (["report", "log", "--from", "2025-03-04", "11:00"], "a time goes in quotes"),
        (["report", "log", "-o", "other.db"], "results cannot be written as .db"),
        (["report", "log", "-o", "log.XLS"], "-o takes .csv"),
        (["load", "-Z"], "no option -Z"),
        (["load", "x", "--db"], "--db needs a value"),
        (["load", "x", "--strict=yes"], "--strict takes no value"),
        (["load", "x", "--ccsid", "1208"], "not an EBCDIC code page"),
        (["load"], "load needs a dump"),
        (["report", "a", "b"], "does not expect 'b'"),
    ],
)
def test_wrong_usage_exits_2_and_says_what_was_meant(smfq, words, message):
    result = smfq.run(*words, code=2)
    assert message in result.stderr and result.stdout == ""
    assert not smfq.db.exists()


@pytest.mark.parametrize(
    "words", [["--help"], ["report"], ["report", "cf-gets"], ["info"], ["describe"]]
)
def test_a_failed_write_to_stdout_is_a_failure(sample, words):
    with open("/dev/full", "wb") as full:
        assert "No space left" in sample.run(*words, stdout=full, code=1).stderr


def test_a_sample_does_not_replace_the_database(smfq):
    smfq.write("smf.db", "precious")
    assert "is the database" in smfq.run("sample", "-o", "smf.db", code=2).stderr
    assert smfq.db.read_text() == "precious"


def test_a_file_name_cannot_control_the_terminal(smfq):
    assert "\x1b" not in smfq.run("load", "\x1b[2Jgone.smf", code=1).stderr


def test_a_report_explains_itself_with_no_database(smfq):
    text = smfq.run("report", "cf-gets", "--help").stdout
    assert "accounting class 3" in text and "readlists_per_get" in text
    assert "FROM selected_queues" in smfq.run("report", "cf-gets", "--sql").stdout


def blocks(text, item):
    """The items under each heading."""
    parts = (part.partition("\n") for part in text.split("\n\n"))
    found = {title.rstrip(":"): re.findall(item, rest, re.M) for title, _, rest in parts}
    return {title: items for title, items in found.items() if items}


def test_a_long_help_is_grouped_with_the_usual_options_first(smfq):
    for command in ("report", "check", "compare"):
        groups = blocks(smfq.run(command, "--help").stdout, r"^  (?:-\w,| {3}) --([\w-]+)")
        title, usual = next(iter(groups.items()))
        assert title == "Options" and {"qmgr", "queue", "output"} <= set(usual)
        assert "pageset" in groups["More filters"] and max(map(len, groups.values())) <= 14


def test_commands_are_grouped_by_job(smfq):
    jobs = blocks(smfq.run("--help").stdout, r"^  (\w+)  ")
    assert jobs["Load dumps"][0] == "load" and "check" in jobs["Find what is wrong, and why"]
    assert sorted(jobs["Move data in and out"]) == ["anonymise", "convert", "export", "unload"]


def test_the_list_of_reports_starts_with_a_handful(smfq):
    listed = smfq.run("report", "--format", "table").stdout
    (title, first), *others = blocks(listed, r"^  ([\w-]+) ").items()
    assert title == "Start with these" and "valid-gets" in first and len(first) < 8
    assert set(first) <= {name for _, names in others for name in names}
