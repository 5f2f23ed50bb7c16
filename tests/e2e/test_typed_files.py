"""What the one reader of typed CSV files accepts, shown on the map of groups."""

import pytest
import records


def load_date(smfq, cell, code=0):
    smfq.write("map.csv", f'qmgr,qsg,from\nMQ01,QSGA,"{cell}"\n')
    return smfq.run("load", "--qsg-map", "map.csv", code=code)


def test_a_date_that_can_be_read_in_one_way_is_accepted(smfq):
    dates = {
        "25/03/2025": "2025-03-25 00:00:00",
        "3/25/2025": "2025-03-25 00:00:00",
        "25.03.2025": "2025-03-25 00:00:00",
        "25/03/25": "2025-03-25 00:00:00",
        "04/04/2025": "2025-04-04 00:00:00",
        "4 Mar 2025": "2025-03-04 00:00:00",
        "4-mar-25": "2025-03-04 00:00:00",
        "04SEPT2025": "2025-09-04 00:00:00",
        "Tuesday, March 4th, 2025": "2025-03-04 00:00:00",
        "20250304": "2025-03-04 00:00:00",
        "2025.03.04": "2025-03-04 00:00:00",
        "2025.063": "2025-03-04 00:00:00",
        "29/02/2024 7:05": "2024-02-29 07:05:00",
        "3/25/2025 12:30:15 AM": "2025-03-25 00:30:15",
        "3/25/2025 1:30 pm": "2025-03-25 13:30:00",
        "2025-03-04T10:00:00.000": "2025-03-04 10:00:00",
    }
    rows = "".join(f'Q{n:02},QSGA,"{cell}"\n' for n, cell in enumerate(dates))
    smfq.run("load", "--qsg-map", smfq.write("map.csv", "qmgr,qsg,from\n" + rows))
    stored = smfq.sql("SELECT SINCE FROM qsg_entries ORDER BY QMGR")
    assert dict(zip(dates, (since for since, in stored))) == dates


@pytest.mark.parametrize(
    "cell, cause",
    [
        ("03/04/2025", "is ambiguous: it could be 2025-04-03 or 2025-03-04"),
        ("4.3.2025 10:00", "is ambiguous"),
        ("24/03/25", "is ambiguous: it could be 2025-03-24 or 2024-03-25"),
        ("29/02/2025", "is not a date"),
        ("Mar 2025", "is not a date"),
        ("45720", "is not a date"),
        ("4 Mar 2025 13:00 pm", "is not a date"),
        ("2025-03-04T10:00:00+01:00", "is not a date"),
        ("4 März 2025", "is not a date"),
    ],
)
def test_any_other_date_is_refused_with_its_row(smfq, cell, cause):
    assert f"row 2: '{cell}' {cause}" in load_date(smfq, cell, code=1).stderr


def test_another_encoding_matters_only_in_a_column_that_is_read(smfq):
    smfq.write("map.csv", "qmgr,qsg,note\nMQ01,QSGA,Zürich\n".encode("cp1252"))
    smfq.run("load", "--qsg-map", "map.csv")
    smfq.write("map.csv", "qmgr,qsg\nMQ01,£SGA\n".encode("cp1252"))
    assert "row 2: its text is not UTF-8" in smfq.run("load", "--qsg-map", "map.csv", code=1).stderr


def print_rules(smfq, text, code=0):
    return smfq.run("check", "--print-rules", "--rules", smfq.write("rules.csv", text), code=code)


@pytest.mark.parametrize(
    "cell, read",
    [
        ("1.234.567", "1234567"),
        ("1\xa0234\xa0567", "1234567"),
        ("12 000", "12000"),
        ("12'000", "12000"),
        ("1,234,567", "1234567"),
        ("1.234,5", "1234.5"),
        ("1,234.5", "1234.5"),
        ("0,125", "0.125"),
        ("12,5 %", "12.5"),
    ],
)
def test_a_number_that_can_be_read_in_one_way_is_accepted(smfq, cell, read):
    printed = print_rules(smfq, f"rule;setting;value\nfew-valid-gets;min_gets;{cell}\n").stdout
    assert f"few-valid-gets,min_gets,{read}," in printed


@pytest.mark.parametrize(
    "row, cause",
    [
        ("few-valid-gets,min_gets,1,000", "'000' is under no heading"),
        ('few-valid-gets,min_gets,"1,234,5"', "'1,234,5' is not a number"),
        ("few-valid-gets,min_gets,1" + "0" * 40, "'1" + "0" * 40 + "' is not a number"),
        ('dead-letters,names,"*.DLQ\nbackouts,enabled,no', "a cell runs over a line"),
        ("dead-letters,names,A\tB", "'A?B' has the control character U+0009"),
    ],
)
def test_a_row_that_would_be_misread_is_refused(smfq, row, cause):
    assert f"row 2: {cause}" in print_rules(smfq, f"rule,setting,value\n{row}\n", code=1).stderr


def test_text_under_no_heading_is_refused_unless_it_is_a_comment(smfq):
    text = "rule,setting,value\nbackouts,enabled,no,# Ticket 7, from Ops\n"
    assert "backouts,enabled,no," in print_rules(smfq, text).stdout
    said = print_rules(smfq, text + "*,enabled,no,TEST.*\n", code=1).stderr
    assert "row 3: 'TEST.*' is under no heading" in said


TYPED = {
    "--qsg-map": ("qmgr,qsg", "MQ07,QSGZ"),
    "--service-map": ("service,queue", "Loans,LOAN.*"),
    "--calendar": ("date,kind", "2025-12-25,holiday"),
    "--limits": ("resource,object,limit", "queue depth,LOAN.IN,5000"),
    "--rules": ("rule,setting,value", "*,enabled,no"),
}


@pytest.mark.parametrize("option", TYPED)
def test_a_filled_column_that_is_not_known_is_refused(smfq, option):
    def take(heading, cell, code):
        headings, row = TYPED[option]
        command = ["check", "--print-rules"] if option == "--rules" else ["load"]
        path = smfq.write("typed.csv", f"{headings},{heading}\n{row},{cell}\n")
        return smfq.run(*command, option, path, code=code).stderr

    assert "row 2: the heading 'region' is not known" in take("region", "TEST.*", 1)
    first = TYPED[option][0].split(",")[0]
    assert f"is a second column for {first}" in take(first.upper(), "X", 1)
    for heading, cell in [("region", ""), ("#region", "North"), ("Comment", "By request")]:
        take(heading, cell, 0)


def test_a_misspelt_heading_gets_a_suggestion(smfq):
    said = print_rules(smfq, "rule,setting,value,objetc\n*,enabled,no,A\n", code=1).stderr
    assert "did you mean 'object'?" in said


def test_a_no_break_space_inside_a_name_is_a_space(smfq):
    text = "rule,setting,value,object\npool-*,enabled,no,\xa0buffer\xa0pool\xa03\xa0\n"
    assert "pool-*,enabled,no,buffer pool 3," in print_rules(smfq, text).stdout


def test_a_check_in_which_no_rule_could_run_fails(smfq):
    smfq.load(records.interval("2025-03-04 10:00", QPST={"BUFFER_COUNT": 9, "LOWEST_STEALABLE": 9}))
    smfq.run("check")
    off = smfq.write("rules.csv", "rule,setting,value\n*,enabled,no\n")
    assert "turns them all off" in smfq.run("check", "--rules", off, code=1).stderr
    assert "no records to check" in smfq.run("check", "--qmgr", "NONE", code=1).stderr
    assert "backouts: No records of" in smfq.run("check", "--rule", "backouts", code=1).stderr
