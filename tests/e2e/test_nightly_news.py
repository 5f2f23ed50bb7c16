"""smfq nightly: what it tells, how often, and what it leaves in its folders."""

import gzip
import os
import shutil
import signal
import subprocess
import time
from datetime import date, timedelta

import pytest
from job_site import FEW_RULES, findings_in
from nights import at, day, nights, polling, statistics
from records import ROOT, batch, dump, interval, task
from targets import TARGET

MAILER = 'find ":" >>mailbox' if TARGET == "windows" else "cat >>mailbox"


@pytest.fixture
def smfq(smfq):
    (smfq.folder / "incoming").mkdir()
    smfq.write("rules.csv", FEW_RULES)
    return smfq


def arrives(smfq, *records, name="night.smf"):
    return smfq.write(f"incoming/{name}", dump(*records))


def told(smfq, night, *options, code=None):
    """The news. Most tests want only the newest page, as pages take the time."""
    with smfq.start(
        *("nightly", day(night), "-q", "--keep-pages", 1, *options), stdout=subprocess.PIPE
    ) as process:
        news = process.communicate()[0].decode()
    assert process.returncode == (4 * bool(news) if code is None else code), news
    return news


def mailbox(smfq):
    path = smfq.folder / "mailbox"
    return findings_in(path.read_text()) if path.exists() else []


def test_the_mail_leads_with_the_worst_finding_its_cost_and_the_fix(smfq):
    polled = {
        "BASE_NAME": "HOT",
        "GET_COUNT": 9000,
        "TOTAL_VALID_GETS": 0,
        "GET_CT_US": 120_000_000,
    }
    arrives(smfq, polling(0, "MILD", "warning"), task(at(0, "09:10"), [polled], batch("SPIN")))
    lines = told(smfq, 0).splitlines()
    assert lines[:3] == [
        "smfq: critical few-valid-gets: HOT on MQ01 (and 1 more)",
        "",
        "CRITICAL, new: few-valid-gets: HOT on MQ01",
    ]
    assert lines[3].endswith("It cost 2 min of extra CPU.") and lines[4].startswith("Fix: Get with")
    assert f"Page: {smfq.folder / 'nights' / str(day(0))}.html" in lines
    assert not [line for line in lines if line.startswith(" ") or "  " in line]
    assert "few-valid-gets: MILD" in (smfq.folder / f"nights/{day(0)}.txt").read_text()


def test_news_waits_for_a_mailer_that_works_and_goes_once(smfq):
    """scripts/test --windows runs this too."""
    arrives(smfq, *nights(A="--w"))
    told(smfq, 2, "--keep-detail", 1, "--notify", "exit 7", code=1)
    assert [path.name for path in smfq.folder.glob("loaded/*/*")] == ["night.smf"]
    assert [path.stem for path in smfq.folder.glob("nights/*.html")] == [str(day(2))]
    told(smfq, 2, "--notify", MAILER, code=4)
    told(smfq, 2, "--notify", MAILER, code=0)
    assert mailbox(smfq) == [("few-valid-gets: A", "new")]


def test_a_finding_that_has_grown_says_what_it_was(smfq):
    def polled(night, gets):
        return task(at(night, "09:10"), [{"BASE_NAME": "A", "GET_COUNT": gets}])

    arrives(smfq, polled(0, 1000), polled(1, 4000), polled(2, 10000))
    assert findings_in(told(smfq, 1)) == [("few-valid-gets: A", "new")]
    news = told(smfq, 2)
    assert news.startswith("smfq: critical, worse, few-valid-gets: A on MQ01\n")
    assert f"On {day(0)}: 0.00% of 1,000 gets" in news and "of 10,000 gets" in news
    arrives(smfq, polled(2, 20000))
    assert told(smfq, 2) == ""
    arrives(smfq, polled(2, 70000))
    assert "of 100,000 gets" in told(smfq, 2)


def test_a_first_load_is_checked_before_it_is_summarised_and_told_in_one_mail(smfq):
    arrives(smfq, *nights(OLD="-c" + "-" * 18, OFTEN="-c-c-c" + "-" * 13 + "c", WELL="-" * 20))
    news = told(smfq, 19, "--keep-detail", 3)
    assert findings_in(news) == [("few-valid-gets: OFTEN", "new"), ("few-valid-gets: OLD", "new")]
    assert "It was also news on 3 other nights." in news and f"resolved on {day(2)}" in news
    assert smfq.sql("SELECT count(DISTINCT DATE) FROM WQ") == [(3,)]
    assert told(smfq, 19, "--keep-detail", 3) == ""


def test_nights_after_the_last_are_not_summarised_unchecked(smfq):
    arrives(smfq, *nights(A="--c------"))
    assert told(smfq, 0, "--keep-detail", 2) == ""
    assert findings_in(told(smfq, 8, "--keep-detail", 2)) == [("few-valid-gets: A", "new")]


def test_a_very_late_dump_is_checked_and_tells_only_what_is_not_known(smfq):
    arrives(smfq, *nights(KNOWN="-.ww" + "w" * 8))
    assert len(findings_in(told(smfq, 11))) == 1
    arrives(smfq, *nights(KNOWN=".w", UNKNOWN=".w"))
    assert findings_in(told(smfq, 11)) == [("few-valid-gets: UNKNOWN", "new")]


def test_a_dump_of_a_night_that_is_summarised_is_checked_or_says_that_it_is_not(smfq):
    arrives(smfq, *nights(A="---.----"))
    told(smfq, 7, "--keep-detail", 2)
    arrives(smfq, *nights(A="...c"))
    assert findings_in(told(smfq, 7, "--keep-detail", 2)) == [("few-valid-gets: A", "new")]


def test_a_night_with_no_dump_is_told_although_the_job_did_not_run_on_it(smfq):
    arrives(smfq, *nights(A="---"))
    assert told(smfq, 2) == ""
    arrives(smfq, *nights(A="....-"))
    assert findings_in(told(smfq, 4)) == [("silent-queue-manager: MQ01", "new")]


def test_unsent_news_that_a_late_dump_disproves_is_not_sent(smfq):
    arrives(smfq, *nights(A="---"))
    told(smfq, 3, "--notify", "exit 7", code=1)
    arrives(smfq, *nights(A="...-"))
    assert told(smfq, 3) == ""


def test_a_night_that_cannot_be_checked_is_told_kept_whole_and_checked_later(smfq):
    arrives(smfq, *nights(A="c---"))
    smfq.write("rules.csv", "rule,setting,value\nno-such-rule,enabled,no\n")
    news = told(smfq, 3, "--keep-detail", 1, code=1)
    assert news.startswith(f"smfq: a night could not be checked: {day(3)}\n")
    assert "no-such-rule" in news and "It was also news on 3 other nights." in news
    smfq.write("rules.csv", FEW_RULES)
    assert findings_in(told(smfq, 3, "--keep-detail", 1)) == [("few-valid-gets: A", "new")]


class TestShrinking:
    @staticmethod
    def hours(night, calls=50000):
        return [statistics(24 * night + hour, calls) for hour in range(24)]

    def test_a_rule_that_can_no_longer_run_is_told_once(self, smfq):
        arrives(smfq, *nights(A="-"), *(hour for night in range(3) for hour in self.hours(night)))
        assert told(smfq, 0) == ""
        news = told(smfq, 1)
        assert news.startswith("smfq: checking has shrunk: 1 rule cannot run on MQ01\n")
        assert "accounting class 3" in news and f"Not checked on {day(1)}: few-valid-gets." in news
        assert told(smfq, 2) == ""

    def test_an_idle_day_or_a_weekend_is_not_but_the_monday_after_is(self, smfq):
        busy = (hour for night in (2, 4, 5, 6, 7) for hour in self.hours(night))
        arrives(smfq, *nights(A="..-.-"), *busy, *self.hours(3, calls=0))
        assert told(smfq, 6) == ""
        assert "checking has shrunk" in told(smfq, 7)

    def test_a_rule_that_is_turned_off_or_gone_is_told(self, smfq):
        (smfq.folder / "own").mkdir()
        shutil.copy(ROOT / "queries/rules/few-valid-gets.sql", smfq.folder / "own/few-mine.sql")
        arrives(smfq, *nights(A="---"))
        assert told(smfq, 0, "--rule-dir", "own") == ""
        assert "The rule's file is gone" in told(smfq, 1)
        smfq.write("rules.csv", FEW_RULES + "few-*,enabled,no\n")
        assert "Turned off by --rules" in told(smfq, 2)

    def test_records_that_cannot_be_placed_are_told_until_they_are_usual(self, smfq):
        def endless(night, count):
            return (interval(at(night, f"10:{n:02}"), QMST={}, secs=7e7) for n in range(count))

        arrives(smfq, *nights(A="-"), *endless(0, 2))
        assert told(smfq, 0).startswith("smfq: checking has shrunk: 2 records cannot be placed")
        arrives(smfq, *nights(A=".-"), *endless(1, 3))
        assert told(smfq, 1) == ""
        arrives(smfq, *nights(A="..-"), *endless(2, 40))
        assert "40 records" in told(smfq, 2)

    def test_a_finding_on_the_stopped_trace_is_enough(self, smfq):
        smfq.write("rules.csv", FEW_RULES + "trace-stopped|pool-exhausted,enabled,yes\n")
        pools = [at(0, "01:00") + timedelta(hours=hour) for hour in range(2 * 24 + 10)]
        arrives(
            smfq,
            *(
                interval(ended, QPST={"BUFFER_COUNT": 9, "LOWEST_STEALABLE": 9}, secs=3600)
                for ended in pools
            ),
            *(polling(n, "A", "clear", time=f"{h:02}:40") for n in range(4) for h in range(24)),
        )
        assert findings_in(told(smfq, 2)) == [("trace-stopped: statistics", "new")]
        assert told(smfq, 3) == ""


class TestKills:
    NEWS = [("few-valid-gets: A", "new")]

    def test_a_mail_that_goes_after_the_job_is_killed_is_not_repeated(self, smfq):
        arrives(smfq, *nights(A="w"))
        told(smfq, 0, "--notify", f"kill -9 $PPID; sleep 1; {MAILER}", code=-signal.SIGKILL)
        told(smfq, 0, "--notify", MAILER, code=0)
        assert mailbox(smfq) == self.NEWS

    def test_a_mail_that_is_killed_with_the_job_goes_next_time(self, smfq):
        arrives(smfq, *nights(A="w"))
        told(smfq, 0, "--notify", "kill -9 $PPID $$; exit 1", code=-signal.SIGKILL)
        told(smfq, 0, "--notify", MAILER, code=4)
        assert mailbox(smfq) == self.NEWS

    def test_a_run_that_is_killed_again_and_again_tells_everything_once(self, smfq):
        for night, records in enumerate(nights(A="-w-c-")):
            arrives(smfq, records, polling(night, "B", "warning"), name=f"{night}.smf")
        words = ["nightly", day(4), "-q", "--keep-detail", 2, "--keep-pages", 1, "--notify", MAILER]
        pause, kills = 0.01, 0
        while True:
            with smfq.start(*words) as process:
                time.sleep(pause)
                process.kill()
            if process.returncode != -signal.SIGKILL:
                break
            pause, kills = pause * 1.2, kills + 1
        assert process.returncode in (0, 4) and kills > 0
        assert mailbox(smfq) == [("few-valid-gets: A", "new"), ("few-valid-gets: B", "new")]
        assert len(list(smfq.folder.glob("loaded/*/*"))) == 5

    def test_two_runs_at_once_take_turns(self, smfq):
        arrives(smfq, *nights(A="w"))
        runs = [smfq.start("nightly", day(0), "-q", "--notify", MAILER) for _ in range(2)]
        assert sorted(run.wait() for run in runs) == [0, 4] and mailbox(smfq) == self.NEWS

    def test_a_mailer_that_stays_behind_does_not_hold_up_the_next_run(self, smfq):
        arrives(smfq, *nights(A="w"))
        lingering = "sleep 600 >/dev/null 2>&1 & echo $! >pid"
        told(smfq, 0, "--notify", lingering, code=4)
        try:
            assert told(smfq, 0, "--wait", 0) == ""
        finally:
            os.kill(int((smfq.folder / "pid").read_text()), signal.SIGKILL)

    def test_news_that_cannot_be_printed_waits(self, smfq):
        arrives(smfq, *nights(A="w"))
        with open("/dev/full", "wb") as full:
            smfq.run("nightly", day(0), code=1, stdout=full)
        assert findings_in(told(smfq, 0)) == self.NEWS


def test_dumps_and_pages_are_cleared_only_when_asked(smfq):
    shelves = [f"loaded/{date.today() - timedelta(days=ago)}-053000" for ago in (5, 6)]
    for folder in (
        f"{shelves[0]}/x",
        f"{shelves[1]}/deep/er",
        "loaded/mine",
        "elsewhere",
        "nights",
    ):
        (smfq.folder / folder).mkdir(parents=True)
        smfq.write(f"{folder}/.kept", "")
    (smfq.folder / shelves[1] / "link").symlink_to(smfq.folder / "elsewhere")
    smfq.write("nights/notes.txt", "")
    for night in range(3):
        arrives(smfq, polling(night, "A", "clear"), name="always the same.smf")
        smfq.run("nightly", day(night))
    assert (smfq.folder / shelves[1]).exists()
    assert len(list(smfq.folder.glob("nights/*.html"))) == 3
    smfq.run("nightly", day(2), "--keep-dumps", 5, "--keep-pages", 2)
    assert [(smfq.folder / shelf).exists() for shelf in shelves] == [True, False]
    assert (smfq.folder / "elsewhere/.kept").exists() and (smfq.folder / "loaded/mine").exists()
    assert len(list(smfq.folder.glob("loaded/*/always the same.smf"))) == 3
    assert {path.name for path in smfq.folder.glob("nights/[!.]*")} == {
        "notes.txt",
        *(f"{day(night)}.{ending}" for night in (1, 2) for ending in ("html", "txt")),
    }


@pytest.mark.parametrize("mailed", ["ABC", ""])
def test_it_takes_over_the_folder_of_the_earlier_job(smfq, mailed):
    """That job checked the first night, on which A, B and C were polled. A is acknowledged."""
    smfq.write("smf.db", gzip.decompress((ROOT / "testdata/formats/tracked/2.db.gz").read_bytes()))
    (smfq.folder / "nights").mkdir()
    ids = smfq.sql("SELECT FINDING_ID FROM tracked_findings WHERE instr(?, OBJECT)", mailed)
    smfq.write(f"nights/{day(0)}.sent", "".join(f"{finding}: new\r\n" for finding, in ids))
    if mailed:
        smfq.write(f"nights/{day(0)}.held", "")
    flood = task(at(1, "14:10"), [{"BASE_NAME": "C", "GET_COUNT": 9999, "TOTAL_VALID_GETS": 999}])
    arrives(smfq, *nights(A=".w", B=".w"), flood)
    assert sorted(findings_in(told(smfq, 1))) == [
        *([] if mailed else [("few-valid-gets: B", "new")]),
        ("few-valid-gets: C", "worse"),
    ]


@pytest.mark.parametrize(
    "words", [["2025-02-30"], ["2025-03-04T10:00"], ["--keep-dumps", 0], ["--notify", " "]], ids=str
)
def test_wrong_usage_changes_nothing(smfq, words):
    arrives(smfq, *nights(A="w"))
    smfq.run("nightly", *words, code=2)
    assert not smfq.db.exists()


@pytest.mark.parametrize(
    "case, expected",
    [
        ("dead-letter-flood", ["new", "worse"]),
        ("weekday-poller", ["new", *[""] * 7]),
        ("new-client-address", ["", ""]),
        ("abandoned-reply-queues", ["new", "", ""]),
    ],
)
def test_the_reference_cases(smfq, reference, case, expected):
    (smfq.folder / "rules.csv").unlink()
    shutil.copy(reference / "cases" / f"{case}.smf", smfq.folder / "incoming")
    first = (date(2025, 3, 4) - day(0)).days
    mails = [told(smfq, first + night) for night in range(len(expected))]
    assert [" ".join(s for _, s in findings_in(mail)) or mail for mail in mails] == expected
