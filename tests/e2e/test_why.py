"""`smfq why`, against arithmetic on built records."""

import json
import re


import openpyxl
import planting
import pytest
from figures import cut
from pytest import approx
from records import batch, channel, interval
from timeline import at, work

WINDOWS = ("--baseline", "2024-06-10", "--current", "2024-06-11")
FIGURES = ("baseline", "current", "change", "share_pct", "from_volume", "from_unit_cost")


def putting(queue, per_second, cost_us=10, **fields):
    """An hour of it."""
    count = round(3600 * per_second)
    figures = {"PUT_COUNT": count, "TOTAL_VALID_PUTS": count, "PUT_CT_US": round(count * cost_us)}
    return {"BASE_NAME": queue, **figures, **fields}


def site(tasks_of, days=2, hours=range(8, 14)):
    """`tasks_of(day, hour)` gives the queues, the identity and any more arguments of each task."""
    return [
        work(at(hour, days=day), 3600, queues, batch(who) if isinstance(who, str) else who, **more)
        for day in range(days)
        for hour in hours
        for queues, who, more in ((*task, {})[:3] for task in tasks_of(day, hour))
    ]


def three_jobs(day, _):
    return [
        ([putting("ORDERS", 25 if day else 5)], "GROWN"),
        ([putting("STOCK", 2 if day else 8, 80 if day else 20)], "SWAPPED"),
        ([putting("AUDIT", 9)], "STEADY"),
    ]


def said(smfq, *options):
    return " ".join(smfq.run("why", "--format", "table", *options).stdout.split())


def named(rows):
    return cut(rows, "dimension", "name")


@pytest.mark.parametrize("options", [WINDOWS, ()], ids=["given", "found"])
def test_volume_and_unit_cost_add_up_and_what_cancels_is_shown(smfq, options):
    smfq.load(*site(three_jobs))
    assert cut(smfq.rows("why", *options), "dimension", "name", *FIGURES) == [
        ("application", "GROWN", 50, 250, 200, 100, 200, 0),
        ("queue", "ORDERS", 50, 250, 200, 100, 200, 0),
        ("application", "SWAPPED", 160, 160, 0, 0, -120, 120),
        ("queue", "STOCK", 160, 160, 0, 0, -120, 120),
    ]
    text = said(smfq, *options)
    assert "rose from 300 µs to 500 µs a second, or by 67%, since 2024-06-11 08:00" in text
    assert "more work: messages rose from 5 to 25 a second" in text and "chiefly in MQPUT" in text
    assert "cancel out in application SWAPPED" in text and "Nothing is left unexplained" in text


def test_it_answers_alike_from_summaries(smfq):
    smfq.load(*site(three_jobs), *(work(at(days=day), 60, []) for day in (2, 3, 4)))
    rows = smfq.rows("why", *WINDOWS)
    smfq.run("prune", "--keep-detail", 1)
    assert smfq.sql("SELECT count(*) FROM WQ") == [(0,)]
    assert smfq.rows("why", *WINDOWS) == rows != []


def test_members_that_changed_alike_are_one_row_and_one_that_differs_is_named(smfq):
    def tasks(day, _):
        for number, qmgr in enumerate(("MQ0A", "MQ0B", "MQ0C")):
            home = {"qmgr": qmgr, "qsg": "GRP1"}
            shared = putting("WIDE", 10, 40 if day else 10, CF_STRUCTURE="APP1")
            yield [shared, putting("CALM", 10)], channel("WEB", f"192.0.2.{number}"), home
            yield [putting("LOCAL", 30 if day and number == 1 else 10)], "FEED", home

    smfq.load(*site(tasks))
    assert cut(smfq.rows("why", *WINDOWS), "dimension", "name", "change", "cause") == [
        ("queue", "WIDE", 900, 1),
        ("channel", "WEB", 900, 1),
        ("application", "FEED", 200, 2),
        ("qmgr", "MQ0B", 200, 2),
        ("queue", "LOCAL", 200, 2),
    ]


def test_a_rise_of_everything_does_not_hide_one_that_stands_out(smfq):
    def tasks(day, _):
        for n in range(12):
            yield [putting(f"Q{n}", 10 * (1 + day * (9 if n == 3 else 0.5)))], f"JOB{n}"

    smfq.load(*site(tasks))
    assert cut(smfq.rows("why", *WINDOWS), "name", "change", "cause") == [
        ("JOB3", 900, 1),
        ("Q3", 900, 1),
        ("MQ01", 550, 2),
    ]


def test_commits_go_by_their_applications_messages(smfq):
    def tasks(day, _):
        commits = {"wtas": {"COMMIT_COUNT": 100, "COMMIT_CT_US": 36000 * (3 if day else 1)}}
        return [([putting("IN", 6 if day else 2)], "LOADER", commits), ([putting("X", 1)], "OTHER")]

    smfq.load(*site(tasks))
    assert cut(smfq.rows("why", *WINDOWS), "name", *FIGURES)[0] == (
        "LOADER",
        30,
        90,
        60,
        100,
        60,
        0,
    )


def test_it_tells_what_coincides_and_which_request_and_wait(smfq):
    def tasks(day, _):
        dear = {"BASE_NAME": "REPLY", "CF_STRUCTURE": "APP1", "GET_COUNT": 3600}
        dear |= {"TOTAL_VALID_GETS": 3600, "GET_VALID": 3600, "MAX_DEPTH": 900 if day else 3}
        dear |= {"GET_CT_US": 3600 * (500 if day else 20), "TOTAL_BYTES_GET": 360000 * 9**day}
        dear |= {"CFCOUNT_GET_READLIST": 3600 * 70**day, "CFSYNC_GET_READLIST": 3600 * 70**day}
        yield [dear | {"CFSYNC_GET_READLIST_ET": 3600 * (420 if day else 6)}], "READER"
        waits = 36000 * (50 if day else 1)
        commits = {"COMMIT_COUNT": 9, "COMMIT_ET_US": waits, "JOURNAL_FORCED_WRITE_ET_US": waits}
        yield [putting("OUT", 1)], "WRITER", {"wtas": commits}
        if day:
            peek = {"GET_COUNT": 1, "TOTAL_VALID_GETS": 1, "GET_VALID": 1, "SELECT_COUNT": 1}
            yield [{"BASE_NAME": "REPLY", "CF_STRUCTURE": "APP1", **peek}], "LATECOME"

    smfq.load(*site(tasks))
    text = said(smfq, *WINDOWS)
    for words in (
        "dearer work",
        "chiefly in MQGET",
        "READLIST in GET rose from 6 µs to 420 µs a second",
        "READLISTs per get rose from 1 to 70",
        "depth rose from 3 to 900",
        "size of a message rose from 100 bytes to 900 bytes",
        "opens with a selector rose from 0 to 1 an hour",
        "LATECOME became a new consumer. These coincide",
    ):
        assert words in text
    text = said(smfq, "elapsed_us", *WINDOWS)
    assert "chiefly in commits" in text and "Waits for the log rose from 10 µs to 500 µs" in text


def test_a_ratio_is_split_into_mix_and_its_own_change(smfq):
    """From (10*10 + 10*30) / 20 = 20 to (10*10 + 30*50) / 40 = 40, or to 25 at the old costs."""

    def tasks(day, _):
        return [([putting("A", 10)], "ONE"), ([putting("B", 10 + 20 * day, 30 + 20 * day)], "TWO")]

    smfq.load(*site(tasks))
    assert cut(smfq.rows("why", "cpu_per_put_us", *WINDOWS), "name", *FIGURES) == [
        (name, 30, 50, 20, 100, 5, 15) for name in ("TWO", "B")
    ]


def test_a_peak_has_no_shares_and_statistics_have_their_own_dimensions(smfq):
    def pools(day):
        return [
            {"BUFFERPOOL": pool, "BUFFER_COUNT": 1000, "LOWEST_STEALABLE": free}
            for pool, free in ((1, 700), (4, 100 if day else 800))
        ]

    hours = [(day, hour) for day in range(2) for hour in range(1, 7)]
    smfq.load(*(interval(at(h, days=day), secs=3600, QPST=pools(day)) for day, h in hours))
    for options in (WINDOWS, ()):
        first = smfq.rows("why", "peak_used_pct", *options)[0]
        assert cut([first], "dimension", "name", *FIGURES) == [
            ("pool", 4, 20, 90, 70, None, None, None)
        ]
    assert "rose from 30% to 90%" in said(smfq, "peak_used_pct", *WINDOWS)


def weekly_cycle(day, hour):
    return (1 + hour % 12) * (0.1 if day % 7 > 4 else 1)


@pytest.mark.parametrize(
    "factor, since",
    [
        (lambda day, hour: 1, None),
        (lambda day, hour: 9 if (day, hour) == (7, 11) else 1, None),
        (lambda day, hour: 2 if (day, hour) >= (7, 11) else 1, "2024-06-17 11:00"),
        (lambda day, hour: 40 if day >= 5 else 1, "2024-06-15 08:00"),
    ],
    ids=["cycles", "spike", "step", "weekend"],
)
def test_it_finds_a_lasting_step_among_daily_and_weekly_cycles(smfq, factor, since):
    def tasks(day, hour):
        load = weekly_cycle(day, hour)
        return [([putting("A", 9 * load), putting("B", load * factor(day, hour))], "JOB")]

    smfq.load(*site(tasks, days=9, hours=range(8, 16)))
    assert named(smfq.rows("why"))[:1] == ([("queue", "B")] if since else [])
    assert (f"since {since}" if since else "shows no lasting change") in said(smfq)


def test_a_trace_that_was_off_is_no_fall_and_a_failover_no_rise(smfq):
    def tasks(day, hour):
        yield [putting("A", 10)], "JOB", {"qmgr": "MQ01" if (day, hour) < (1, 11) else "MQ02"}
        if day == 0 or hour < 10:
            yield [putting("B", 10)], "PART", {"qmgr": "MQ03"}
        if day == 0:
            yield [putting("C", 10)], "DARK", {"qmgr": "MQ04"}

    busy = [
        interval(at(hour + 1, days=day), secs=3600, qmgr=qmgr, QMST={"PUT": 36000})
        for day in range(2)
        for hour in range(8, 14)
        for qmgr in ("MQ03", "MQ04")
    ]
    smfq.load(*site(tasks), *busy)
    text = said(smfq, *WINDOWS)
    assert "stayed at 200 µs a second" in text and "in one window: MQ04." in text
    assert cut(smfq.rows("why", *WINDOWS), "name", "change")[0][1] in (50, -50)
    assert not {"B", "C"} & {row["name"] for row in smfq.rows("why", *WINDOWS)}


def test_each_format_has_the_sentences_and_a_page_the_waterfall(smfq):
    smfq.load(
        *site(lambda day, hour: three_jobs(day, hour) + [([putting("<b>", 9 - 8 * day)], "X")])
    )
    result = smfq.run("why", "--format", "json", "--queue", "ORDERS")
    assert json.loads(result.stdout.splitlines()[0])["from_volume"] == 200
    assert "or 5 times as much" in result.stderr
    smfq.run("why", "-o", "why.html")
    page = (smfq.folder / "why.html").read_text()
    # In µs, of a greatest 590: 390 at first, then 200 more, 80 less, 120 less and 120 more.
    bars = re.findall(r"margin-left: ([.0-9]+)%; width: ([.0-9]+)%", page.split("<script")[0])
    assert [(round(5.9 * float(at)), round(5.9 * float(size))) for at, size in bars] == [
        (0, 390),
        (390, 200),
        (510, 80),
        (390, 120),
        (390, 120),
        (0, 510),
    ]
    assert "queue &#60;b&#62;" in page and "<b>" not in page.split("<script")[0].split("<body")[1]


@pytest.mark.parametrize(
    "options, code, words",
    [
        (["cpu_su"], 2, "did you mean 'cpu_us'"),
        (["--baseline", "2024-06-10"], 2, "needs --current"),
        ([*WINDOWS, "--last", "2d"], 2, "cannot go with"),
        (["filled_mb", "--queue", "A"], 2, "cannot be filtered by queue"),
        (["filled_mb"], 1, "has no figure for filled_mb"),
        (["--baseline", "2024-06-01", "--current", "2024-06-11"], 1, "baseline window has no"),
        (["--from", "2024-06-11 13:00"], 1, "too short"),
    ],
)
def test_what_cannot_be_answered_is_an_error(smfq, options, code, words):
    smfq.load(*site(three_jobs))
    result = smfq.run("why", *options, code=code)
    assert words in result.stderr and result.stdout == ""


@pytest.mark.parametrize("count", [0, 2, 3])
def test_planted_changes_lead_in_a_noisy_site(smfq, count):
    """scripts/measure-why does this many times, on a larger site."""
    changes, descriptions = planting.plant(count, count, queue_count=96)
    smfq.load(*descriptions)
    for options in (planting.WINDOWS, ()):
        rows = smfq.rows("why", *options)
        assert planting.they_lead(changes, rows) and bool(rows) == bool(changes)
        assert all(
            row["from_volume"] + row["from_unit_cost"] == approx(row["change"]) for row in rows
        )


def test_compare_all_opens_with_the_sentences(smfq):
    smfq.load(*site(three_jobs))
    for name in ("all.html", "all.xlsx"):
        smfq.run("compare", "--all", *WINDOWS, "-o", name)
    words = "100% of the rise is in application GROWN"
    page = (smfq.folder / "all.html").read_text()
    assert page.index("<h1>") < page.index(words) < page.index("report-largest-changes")
    book = openpyxl.load_workbook(smfq.folder / "all.xlsx")
    assert words in str(list(book.worksheets[0].values)) and "why" in book.sheetnames


def test_a_finding_blames_who_grew_and_its_command_says_the_same(smfq):
    """BULK makes most of the messages, but SPURT makes all of the rise."""

    def tasks(day, _):
        yield [putting("MIXED", 40)], "BULK"
        yield [putting("MIXED", 400 if day == 21 else 4)], "SPURT"

    smfq.load(*site(tasks, days=22, hours=range(9, 13)))
    findings = smfq.rows("check", "--from", "2024-07-01", "--baseline", "auto", "--format", "csv")
    (finding,) = [row for row in findings if row["rule"] == "unusual-volume"]
    assert finding["application"] == "SPURT"
    assert "Share of the rise in messages: SPURT 100%." in finding["evidence"]
    command = finding["why_command"].split()[1:]
    assert cut(smfq.rows(*command), "name", "baseline", "current")[0] == ("SPURT", 4, 400)
    assert "The baseline is 2024-06-28 09:00 to 2024-06-28 13:00" in said(smfq, *command[1:])
    assert "Nothing can be explained" in said(smfq, "--current", "2024-06-10")
