"""Users' own reports, as docs/own-sql.md describes them."""

import re

import pytest
from figures import cut
from records import ROOT, batch, interval, task

MANUAL = (ROOT / "docs" / "own-sql.md").read_text()
ON_THE_MODEL, RULE = re.findall(r"```sql\n(.*?)```", MANUAL, re.DOTALL)
EXAMPLE = """\
-- Which queues carry large messages?
--
-- Messages of over 63 KB do not fit in a CF structure.
--
-- subject Queues
-- rank    largest_bytes
-- empty   no task put a message
-- key     period
-- key     qsg
-- key     qmgr
-- key     queue
-- count   puts           Messages put.
-- column  largest_bytes  The largest of them.
SELECT period, qsg, qmgr, queue,
       sum(TOTAL_VALID_PUTS) AS puts,
       max(PUT_MAX_MSG_SIZE) AS largest_bytes
FROM selected_queues
GROUP BY period, qsg, qmgr, queue
HAVING puts > 0
ORDER BY largest_bytes DESC, period, qsg, qmgr, queue;
"""


def put(queue, count, largest):
    return {"BASE_NAME": queue, "TOTAL_VALID_PUTS": count, "PUT_MAX_MSG_SIZE": largest}


@pytest.fixture
def own(smfq):
    smfq.load(
        task("2025-03-04 10:00:00", [put("PAY.IN", 2, 500), put("OTHER", 1, 9000)], batch("JOB")),
        task("2025-03-04 11:00:00", [put("PAY.IN", 3, 700), put("IDLE", 0, 0)], batch("JOB")),
        interval("2025-03-04 11:00:00", QPST=[{"BUFFERPOOL": 0}, {"BUFFERPOOL": 1}], secs=60),
    )
    (smfq.folder / "mine").mkdir()
    smfq.write("mine/big-messages.sql", EXAMPLE)
    return smfq


def test_the_manuals_report_and_rule_run(own):
    own.write("big.sql", ON_THE_MODEL)
    rows = own.report("big.sql")
    assert cut(rows, "queue", "valid_puts", "max_put_bytes") == [
        ("OTHER", 1, 9000),
        ("PAY.IN", 5, 700),
    ]
    assert cut(own.report("big.sql", "--by", "hour", "--queue", "PAY.*"), "valid_puts") == [
        (2,),
        (3,),
    ]
    (own.folder / "rules").mkdir()
    own.write("rules/large-messages.sql", RULE.replace("30000", "8000"))
    found = own.rows("check", "--rule-dir", "rules", "--rule", "large-messages")
    assert cut(found, "object") == [("OTHER",)]


def test_a_report_on_records_runs_from_its_file_with_filters_and_buckets(own):
    rows = own.report("mine/big-messages.sql")
    assert cut(rows, "queue", "puts", "largest_bytes") == [("OTHER", 1, 9000), ("PAY.IN", 5, 700)]
    rows = own.report("mine/big-messages.sql", "--by", "hour", "--queue", "PAY.*")
    assert cut(rows, "period", "puts") == [("2025-03-04 10:00:00", 2), ("2025-03-04 11:00:00", 3)]


def test_a_folder_joins_the_library_by_option_or_environment(own):
    own.run("report", "big-messages", code=2)
    assert len(own.report("big-messages", "--reports", "mine")) == 2
    own.env["SMFQ_REPORTS"] = "mine"
    assert len(own.report("big-messages")) == 2
    assert re.search("^big-messages,.*large messages", own.run("report").stdout, re.MULTILINE)


def test_the_header_feeds_the_help_and_the_reason_for_emptiness(own):
    text = own.run("report", "mine/big-messages.sql", "--help").stdout
    for part in ["large messages?", "over 63 KB", "The largest of them.", "accounting class 3"]:
        assert part in text
    assert "no task put" in own.run("report", "mine/big-messages.sql", "--queue", "IDLE").stderr


def test_a_file_needs_no_header_and_replaces_a_report_of_its_name(own):
    own.write("mine/log.sql", "SELECT sum(secs) AS a, max(covered_secs) AS b FROM selected_qpst")
    assert own.report("log", "--reports", "mine") == [{"a": 120, "b": 60}]


def test_a_filter_that_a_source_lacks_is_refused(own):
    own.write("pools.sql", "SELECT pool FROM selected_qpst")
    assert own.report("pools.sql", "--pool", 1) == [{"pool": 1}]
    assert "cannot apply --queue" in own.run("report", "pools.sql", "--queue", "Q", code=2).stderr


@pytest.mark.parametrize(
    "text, cause",
    [
        ("SELECT GET_CONT FROM selected_queues", "no such column: GET_CONT"),
        ("-- Only a question?\n", "no SELECT"),
        ("-- Why?\n-- by fortnight\nSELECT 1", "by fortnight"),
        ("DELETE FROM QPST", "syntax error"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(own, text, cause):
    own.write("faulty.sql", text)
    message = own.run("report", "faulty.sql", code=1).stderr
    assert "faulty" in message and cause in message
    assert own.sql("SELECT count(*) FROM QPST") == [(2,)]


def test_every_documented_source_has_its_columns(own):
    sources, columns = MANUAL.split("| Source |")[1].split("A rate is")[0].split("Each has")
    sources = set(re.findall(r"`(selected_\w+)`", sources))
    assert len(sources) == 9
    described = set()
    for source in sources:
        names = [row["column_name"] for row in own.rows("describe", source)]
        described |= set(names)
        own.write("try.sql", f"SELECT * FROM {source}")
        assert own.run("report", "try.sql").stdout.splitlines()[0] == ",".join(names)
    assert {"period", "covered_secs"} < set(re.findall(r"`(\w+)`", columns)) <= described
