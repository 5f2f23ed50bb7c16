"""Any measure by any dimension, and the choice of columns."""

import csv
import io

import pytest
import records
from conftest import Smfq
from figures import cut
from timeline import at, gets, puts, work


def spending(day, user, queue, messages, cpu_us, who=None):
    wtid = (who or records.batch("LEDGER")) | {"MVS_USERID": user}
    return work(at(9, days=day), 3600, [gets(messages, queue, GET_CT_US=cpu_us)], wtid)


def load_site(program):
    program.load(
        spending(0, "ANNA", "LOAN.IN", 40, 2000),
        spending(0, "ANNA", "LOAN.IN", 10, 3000),
        spending(0, "BERT", "LOAN.IN", 8, 80),
        spending(1, "ANNA", "LOAN.IN", 100, 30_000),
        spending(1, "BERT", "CARD.IN", 5, 81_360_000_000, records.channel("CARD.WEB", "192.0.2.5")),
        spending(1, "BERT", "CARD.IN", 7, 0, records.channel("CARD.WEB", "192.0.2.6")),
        spending(1, "BERT", "CARD.IN", 9, 0, records.channel("CARD.WEB2", "192.0.2.6")),
        puts(at(9, days=40), 60, 3),
    )
    return program


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return load_site(Smfq(tmp_path_factory.mktemp("site")))


ASKED = ["--measure", "cpu_us,messages,cpu_per_message_us", "--group", "user,queue", "--by", "day"]
BY_USER = [
    ("2024-06-10", "ANNA", "LOAN.IN", 5000, 50, 100),
    ("2024-06-10", "BERT", "LOAN.IN", 80, 8, 10),
    ("2024-06-11", "ANNA", "LOAN.IN", 30_000, 100, 300),
]


def loans(program):
    rows = program.report(*ASKED, "--queue", "loan.*")
    assert list(rows[0]) == "period user queue cpu_us messages cpu_per_message_us".split()
    return [tuple(row.values()) for row in rows]


def test_measures_by_dimensions_take_filters_and_buckets(site):
    assert loans(site) == BY_USER


def test_they_have_history(smfq):
    load_site(smfq).run("load", smfq.write("later.smf", records.dump(spending(41, "X", "X", 1, 1))))
    smfq.run("prune", "--keep-detail", 1)
    assert smfq.sql("SELECT count(*) FROM WQ") == [(1,)]
    assert loans(smfq) == BY_USER


def test_they_can_be_compared(site):
    windows = ["--baseline", "2024-06-10", "--current", "2024-06-11"]
    asked = ["--measure", "cpu_us,cpu_per_message_us", "--group", "user", "--user", "anna"]
    [row] = site.rows("compare", *asked, *windows)
    assert (row["cpu_us_ratio"], row["cpu_per_message_us_ratio"]) == (6, 3)


def test_measures_of_two_traces_meet_in_one_row_and_a_missing_one_is_empty(site):
    rows = site.report("--measure", "messages,api.puts", "--by", "day")
    assert cut(rows, "qmgr", "messages", "puts") == [
        ("MQ01", 58, None),
        ("MQ01", 121, None),
        ("MQ01", None, 3 * 3600),
    ]


@pytest.mark.parametrize(
    "options, reason",
    [
        (["--measure", "api.puts", "--group", "user"], "puts cannot be grouped by user"),
        (["--measure", "api.puts", "--queue", "A"], "puts cannot be filtered by queue"),
        (["--measure", "commits", "--group", "queue"], "commits cannot be grouped by queue"),
        (["--measure", "cpuus"], "did you mean 'cpu_us'?"),
        (["--measure", "gets", "--group", "usr"], "did you mean 'user'?"),
        (["--measure", "gets; DROP TABLE WQ"], "there is no measure 'gets;'"),
        (["--group", "user"], "--group goes with --measure"),
        (["valid-gets", "--measure", "gets"], "give either --measure"),
        (["valid-gets", "--columns", "queue,nothing"], "has no column 'nothing'"),
    ],
)
def test_what_cannot_go_together_is_refused_with_the_reason(site, options, reason):
    assert reason in site.run("report", *options, code=2).stderr


def test_describe_lists_the_measures(site):
    rows = site.rows("describe", "measures")
    assert list(rows[0])[:4] == ["name", "kind", "unit", "meaning"]
    assert {row["kind"] for row in rows} == {"volume", "failure", "level", "cost"}
    assert all(row["unit"] and row["meaning"] for row in rows)
    assert ("cpu_per_get_us", "cost", "microseconds") in cut(rows, "name", "kind", "unit")


def test_every_measure_runs_on_the_sample(sample):
    by_source = {}
    for row in sample.rows("describe", "measures"):
        by_source.setdefault(row["source"], []).append(row["name"])
    for source, names in by_source.items():
        for first in range(0, len(names), 60):
            some = names[first : first + 60]
            asked = ",".join(f"{source}.{name}" for name in some)
            result = sample.run("report", "--measure", asked, "--last", "2h")
            assert set(some) <= set(next(csv.reader(io.StringIO(result.stdout))))


def test_columns_are_chosen_and_ordered(site):
    rows = site.report("valid-gets", "--columns", "GETS, queue", "--sort", "gets:asc")
    assert rows == [{"gets": 21, "queue": "CARD.IN"}, {"gets": 158, "queue": "LOAN.IN"}]
    windows = ["--baseline", "2024-06-10", "--current", "2024-06-11", "--queue", "LOAN.IN"]
    rows = site.rows("compare", "valid-gets", *windows, "--columns", "queue,gets_ratio")
    assert rows == [{"queue": "LOAN.IN", "gets_ratio": round(100 / 58, 4)}]


def test_a_terminal_shows_what_is_sorted_by_and_says_times_as_people_do(site):
    table = ["report", "valid-gets", "--format", "table"]
    assert "get_cpu_us" not in site.run(*table).stdout
    assert "22.6 h" in site.run(*table, "--sort", "get_cpu_us").stdout
    assert "81360000000" in site.run("report", "valid-gets").stdout


def test_a_channels_name_is_its_application_at_any_address(site):
    rows = site.report("--measure", "gets", "--group", "application", "--application", "card.web")
    assert cut(rows, "application", "gets") == [
        ("CARD.WEB 192.0.2.6", 7),
        ("CARD.WEB 192.0.2.5", 5),
    ]


def test_in_a_total_each_row_starts_with_its_own_records(site):
    assert sorted(cut(site.report("valid-gets"), "queue", "period")) == [
        ("CARD.IN", "2024-06-11 09:00:00"),
        ("LOAN.IN", "2024-06-10 09:00:00"),
    ]
