"""scripts/nightly/smfq-nightly, run as cron would run it."""

import shutil
import subprocess

import pytest
from job_site import FOLDER, Site
from nights import day


@pytest.fixture
def site(smfq):
    return Site(smfq)


def test_a_month_with_a_missed_a_late_and_a_repeated_transfer(smfq, site):
    missed, late, repeated = 8, 15, 22
    expected = {
        2: [("few-valid-gets: PAY", "new")],
        missed: [("silent-queue-manager: MQ01", "new")],
        12: [("few-valid-gets: PAY", "worse")],
        # The lost night is not held against it, so this silence is critical too.
        late: [("silent-queue-manager: MQ01", "new")],
        late + 1: [("few-valid-gets: BATCH", "new")],
        27: [("few-valid-gets: PAY", "worse")],
    }

    def pay(night):
        if 12 <= night < 20 or night >= 27:
            return "critical"
        return "warning" if 2 <= night < 12 or night == 26 else "clear"

    for night in range(30):
        if night not in (missed, late):
            sent = site.arrives(night, PAY=pay(night))
        if night == late + 1:
            site.arrives(late, PAY=pay(late), BATCH="warning")
        if night == repeated - 1:
            again = sent.read_bytes()
        if night == repeated:
            smfq.write("incoming/again.smf", again)
        code, _, news = site.run(night)
        assert (night, code, news) == (night, 4 * (night in expected), expected.get(night, []))

    assert site.run(29) == (0, "", [])
    assert not list((smfq.folder / "incoming").iterdir())
    assert len(list(smfq.folder.glob("loaded/*/*.smf"))) == 30
    assert len(list(smfq.folder.glob("nights/*.html"))) == 30
    assert smfq.sql("SELECT count(DISTINCT DATE) FROM WQ") == [(10,)]
    gets = {row["period"]: row["gets"] for row in smfq.report("valid-gets", "--by", "day")}
    assert gets == {str(day(night)): 1000 for night in range(30) if night != missed}
    history = [row for row in smfq.report("findings") if row["object"] == "PAY"]
    assert [(row["status"], row["nights"]) for row in history] == [("ongoing", 4), ("resolved", 17)]


def test_a_night_is_mailed_again_only_if_its_mail_failed_or_there_is_more(smfq, site):
    site.arrives(0, PAY="warning")
    smfq.write("mail-is-down", "")
    code, said, news = site.run(0)
    assert (code, news) == (1, []) and "the relay is down" in said
    (smfq.folder / "mail-is-down").unlink()
    assert site.run(0) == (4, "", [("few-valid-gets: PAY", "new")])
    site.arrives(0, "MQ02")
    assert site.run(0) == (0, "", [])
    site.arrives(0, "MQ03", BATCH="warning")
    del site.env["SMFQ_MAIL_TO"]
    code, said, news = site.run(0)
    assert (code, news) == (4, []) and "few-valid-gets: BATCH on MQ03" in said


def test_a_bad_file_does_not_stop_the_night(smfq, site):
    site.env["SMFQ_METRICS"] = "smfq.prom"
    whole = site.arrives(0).read_bytes()
    smfq.write("incoming/cut.smf", whole[:-100])
    smfq.write("incoming/arriving.part", b"")
    code, said, _ = site.run(0)
    assert code == 3 and "cut.smf" in said
    assert "smfq: not all records could be loaded from incoming/cut.smf" in site.mail
    smfq.write("incoming/empty.smf", b"")
    site.arrives(1, PAY="warning")
    code, said, news = site.run(1)
    assert (code, len(news)) == (1, 1) and "empty.smf" in said
    assert "A dump cannot be loaded: incoming/empty.smf" in site.mail
    assert site.run(1)[0] == 1 and not site.mail
    left = {path.name for path in (smfq.folder / "incoming").iterdir()}
    assert left == {"arriving.part", "empty.smf"}
    assert 'smfq_findings{severity="warning"} 1' in (smfq.folder / "smfq.prom").read_text()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_the_units(smfq):
    for unit in ("smfq-nightly.service", "smfq-nightly.timer"):
        smfq.write(unit, (FOLDER / unit).read_text().replace("ExecStart=", f"ExecStart={FOLDER}/"))
    command = ["systemd-analyze", "verify", smfq.folder / "smfq-nightly.timer"]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 0 and "smfq-nightly" not in result.stderr
