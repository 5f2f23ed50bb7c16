"""`smfq review`: what it says as text, and how it reads and prints in Chromium."""

import re
import shlex
from datetime import timedelta

import pytest
from browser import DESKTOP, PHONE
from page_site import DAY, at, filling_records
from records import batch, interval, task
from timeline import gets, work

SECTIONS = [
    "Summary",
    "Findings",
    "What changed",
    "Capacity and sizing",
    "Configuration",
    "Who uses what",
    "What the data does not cover",
]


def sections(smfq, *options):
    """The text of each section, on one line, by its heading."""
    text = smfq.run("review", *options).stdout
    _, *parts = re.split(r"^\d\. (.*)\n=+$", text, flags=re.M)
    return {name: " ".join(body.split()) for name, body in zip(parts[::2], parts[1::2])}


def page_of(smfq, path, *options):
    smfq.run("review", *options, "-o", path)
    return path


@pytest.fixture(scope="module")
def said(small_site):
    return sections(small_site)


@pytest.fixture(scope="module")
def page(small_site, tmp_path_factory):
    return page_of(small_site, tmp_path_factory.mktemp("review") / "review.html")


def test_the_summary_has_the_verdict_the_first_step_and_the_peak(said):
    assert list(said) == SECTIONS
    summary = said["Summary"]
    assert summary.startswith("Something needs attention now")
    assert re.search("Look at this first: BILL.REPLY .* Chiefly involved: BILL.WEB", summary)
    assert re.search("Then: Look at .*TO.SHOP on MQ01", summary)
    calls = 2 * (1000 + 200 + 14 * 23) / 3600
    assert f"Peak hour: 2025-03-01 23:00, with {calls:.3g} MQ calls a second" in summary
    assert "Growth: Not known" in summary and "How far this holds" not in summary


def test_every_command_that_it_gives_runs(small_site):
    text = small_site.run("review", "--from", at(6), "--qmgr", "MQ0*").stdout
    commands = set(re.findall("^    smfq ((?:report|check|why) .*)", text, re.M))
    assert len(commands) > 8
    for command in commands:
        small_site.run(*shlex.split(command), code=4 if command.startswith("check") else 0)


def test_what_is_forecast_to_fill_is_never_nothing_to_report(smfq):
    smfq.load(*filling_records())
    said = sections(smfq, "--last", "3d")
    assert re.search("page set 4 on MQ01 is forecast to fill in 51 days", said["Summary"])
    assert re.search("is 49% full, .* reaches its limit on 2025-05-30", said["Summary"])
    assert "Enlarge page set 4 on MQ01" in said["Capacity and sizing"]
    assert "ALTER PSID(4)" in said["Capacity and sizing"]


def test_growth_is_of_the_last_week_that_is_mostly_there(smfq):
    """From Monday 3 March: a week at 1 put a second, a week at 1.5, and one day at 10."""
    for day, rate in enumerate([1] * 7 + [1.5] * 7 + [10]):
        end = DAY + timedelta(days=day + 3)
        smfq.load(interval(end, QMST={"PUT": round(86400 * rate)}, secs=86400))
    growth = "MQ calls grew by 50% in the week of 2025-03-10 against the week before, from 1 to 1.5"
    assert growth in sections(smfq)["Summary"]


def test_what_changed_is_against_the_same_days_of_the_week_before(smfq):
    """On 8 March, BUSIER does three times its work of 1 March. 7 March is busier still."""
    for day, count in [(0, 1000), (6, 9000), (7, 3000)]:
        jobs = [("BUSIER", count), ("STEADY", 1000)]
        smfq.load(
            *(
                work(start, 3600, [gets(own, job) | {"GET_CT_US": 3600 * own}], batch(job))
                for start in (DAY + timedelta(days=day, hours=hour) for hour in range(24))
                for job, own in jobs
            )
        )
    changed = sections(smfq, "--last", "1d")["What changed"]
    assert re.search("rose from 2 ms.* to 4 ms", changed), changed
    assert "BUSIER" in changed and "STEADY" not in changed
    assert changed.endswith("--baseline 2025-03-01..2025-03-02 --current 2025-03-08..2025-03-09")


def test_a_pool_that_ran_out_is_not_called_too_large(smfq):
    def pools(size, free, suspends=0):
        idle = {"BUFFERPOOL": 2, "BUFFER_COUNT": 900_000, "LOWEST_STEALABLE": 899_900}
        own = {"BUFFER_COUNT": size, "LOWEST_STEALABLE": free, "SUSPEND_NO_BUFFERS": suspends}
        return [idle, idle | own | {"BUFFERPOOL": 1}]

    days = [interval(at(24 * n), QPST=pools(900_000, 899_900), secs=86400) for n in range(1, 10)]
    days.append(interval(at(24 * 9 + 1), QPST=pools(900_000, 899_900), secs=3600))
    smfq.load(*days, interval(at(24 * 9 + 2), QPST=pools(50, 0, 40), secs=3600))
    said = sections(smfq)
    assert "buffer pool 1 on MQ01" in said["Findings"]
    assert re.findall(r"MQ01 buffer pool (\d)", said["Capacity and sizing"]) == ["2"]


def test_a_services_review_has_only_its_own_work(smfq):
    for job, count in [("PAYA", 300), ("PAYB", 100), ("OTHER", 600)]:
        smfq.load(work(DAY, 3600, [gets(count, job) | {"GET_CT_US": 1000 * count}], batch(job)))
    usage = sections(smfq)["Who uses what"]
    assert "took 1 s of CPU time. OTHER used the most, with 60%." in usage
    smfq.run("load", "--service-map", smfq.write("map.csv", "service,application\nPay,PAY*\n"))
    assert "(unmapped) used the most, with 60%." in sections(smfq)["Who uses what"]
    own = sections(smfq, "--service", "Pay")
    assert "took 400 ms of CPU time. PAYA used the most, with 75%." in own["Who uses what"]
    assert "OTHER" not in str(own)


def test_it_says_what_the_records_lack(smfq):
    smfq.load(*(interval(at(hour), QMST={"PUT": 9}, secs=3600) for hour in range(1, 11)))
    smfq.load(interval(at(10), QMST={"PUT": 9}, qmgr="MQ02", secs=1800))
    said = sections(smfq)
    assert "The statistics of 1 queue manager cover only 30 min." in said["Summary"]
    gaps = said["What the data does not cover"]
    assert "only 30 min of MQ02." in gaps and "START TRACE(ACCTG) DEST(SMF) CLASS(3)" in gaps
    assert said["Who uses what"].startswith("Not known")


def test_no_records_give_no_review(small_site, tmp_path):
    failed = small_site.run("review", "--from", "2026-01-01", "-o", tmp_path / "r.html", code=1)
    assert "the database holds 2025-03-01" in failed.stderr and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "options, words",
    [
        (["-o", "review.pdf"], "print the .html"),
        (["-o", "notes.txt", "--notes", "notes.txt"], "would replace it"),
        (["-o", "smf.db", "--format", "text"], "is the database"),
        (["--at", "2025-03-01T10:00"], "--at"),
    ],
)
def test_a_slip_is_refused(smfq, options, words):
    smfq.load(task(at(1)))
    notes = smfq.write("notes.txt", "Mine.")
    assert words in smfq.run("review", *options, code=2).stderr and notes.read_text() == "Mine."


def test_the_analysts_words_stay_text(browser, small_site, tmp_path):
    notes, title = tmp_path / "notes.txt", "<i>March</i> $ %s"
    notes.write_text("# One <b>line</b>\nand *more*.\n\n- [a](b) 100%d\n")
    options = ["--title", title, "--notes", notes]
    markdown = page_of(small_site, tmp_path / "review.md", *options).read_text("utf-8")
    assert markdown.startswith("# \\<i\\>March\\</i\\> $ %s\n")
    assert "\n\\# One \\<b\\>line\\</b\\> and \\*more\\*.\n\n\\- \\[a\\](b) 100%d\n" in markdown
    browser.open(page_of(small_site, tmp_path / "review.html", *options))
    assert browser.texts("h1")[0].startswith(title) and browser.texts("b, i") == []
    assert {"# One <b>line</b> and *more*.", "- [a](b) 100%d"} <= set(browser.texts("p"))


def test_each_cause_has_a_chart_with_its_shading_explained(browser, page):
    browser.open(page)
    causes = browser.texts("#findings > article > .words .place")
    captions = browser.texts("#findings > article figcaption")
    assert len(causes) == len(captions) >= 3
    assert all("Shaded: when the rule tripped." in caption for caption in captions)
    assert browser.texts("#controls, button, summary, a[href]") == []


def test_the_summary_is_the_first_printed_page_and_no_word_is_split(browser, page):
    browser.open(page, theme="dark")
    first, *rest = browser.printed()
    assert "Scorecard" in first and rest[0].lstrip().startswith("2. Findings") and len(rest) < 6
    words = {word for text in browser.texts("td, .unbroken") for word in text.split()}
    assert len(words) > 40 and words <= set(
        re.findall(r"\w[\w.,:%/-]*\w%?|\S+", first + "".join(rest))
    )


@pytest.mark.parametrize("theme, size", [("light", DESKTOP), ("dark", PHONE)])
def test_it_fits_the_screen_and_axe_finds_nothing_serious(browser, page, theme, size):
    browser.open(page, "", size, theme)
    assert browser.run("return document.documentElement.scrollWidth") <= size[0]
    assert browser.serious_violations() == []


def test_a_tap_reads_a_chart(browser, page):
    browser.open(page, size=PHONE)
    before = browser.texts(".reading")[0]
    browser.tap(".pointer", 0.02)
    assert browser.texts(".reading")[0] != before
    assert f"{2 * 1200 / 3600:.2f}/s" in browser.texts(".reading")[0]


def test_without_scripts_its_words_and_tables_still_read(browser, page):
    browser.open(page, scripts=False)
    assert "BILL.REPLY" in browser.texts("#verdict")[0] and "BILL" in browser.texts("td")
