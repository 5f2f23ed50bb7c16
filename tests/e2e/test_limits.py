"""--limits: what is stored, and what is refused."""

import pytest


def limits(smfq, *rows, head="resource,object,limit,qmgr", code=0):
    text = "".join(f"{row}\n" for row in (head, *rows))
    return smfq.run("load", "--limits", smfq.write("limits.csv", text), code=code)


def limit_of(smfq, resource, name, qmgr="MQ01"):
    rows = smfq.sql(
        "SELECT VALUE FROM site_limits WHERE RESOURCE = ? AND ? GLOB OBJECT AND ? GLOB QMGR"
        " ORDER BY POSITION",
        *(resource, name, qmgr),
    )
    return rows[0][0] if rows else None


def test_the_most_exact_row_wins_wherever_it_stands(smfq, tables_made):
    limits(
        smfq,
        "queue depth,*,5000",
        "MAXDEPTH,pay.*,20000",
        "Queue depth,PAY.REPLY,300",
        "queue_depth,PAY.REPLY,400,MQ02",
    )
    asked = [("HR.IN", "MQ01"), ("PAY.IN", "MQ01"), ("PAY.REPLY", "MQ01"), ("PAY.REPLY", "MQ02")]
    assert [limit_of(smfq, "queue depth", *each) for each in asked] == [5000, 20000, 300, 400]


def test_sizes_are_in_megabytes_and_a_new_file_replaces_the_old(smfq, tables_made):
    limits(smfq, "structure entries,APP1,90000")
    limits(smfq, "page set;04;64 GB", "active log;;2,5GB", head="Resource;Object;Limit")
    assert limit_of(smfq, "page set", "4") == 65536
    assert limit_of(smfq, "active log", "") == 2560
    assert limit_of(smfq, "structure entries", "APP1") is None


@pytest.mark.parametrize(
    "row, message",
    [
        ("disk,A,5", "'disk' is not a resource"),
        ("queue depth,,5", "names no object"),
        ("queue depth,A,", "has no limit"),
        ("queue depth,A,0", "is no limit"),
        ("queue depth,A,80%", "is no limit"),
        ("queue depth,A,5 GB", "not a number"),
        ("queue depth,A,2.5", "not a whole number"),
        ("queue depth,A,5.000", "ambiguous"),
        ("queue depth,A B,5", "not the name of"),
        ("page set,100,5", "not a page set"),
        ("queue depth,first,6", "row 2 gives the same object another limit"),
    ],
)
def test_a_faulty_row_is_named_and_the_old_limits_stay(smfq, tables_made, row, message):
    limits(smfq, "queue depth,OLD,7")
    said = limits(smfq, "queue depth,FIRST,5", row, code=1).stderr
    assert "row 3" in said and message in said
    assert smfq.sql("SELECT VALUE FROM site_limits") == [(7,)]
