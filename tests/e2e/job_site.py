"""A folder that the nightly job runs in, and its mailbox."""

import re
import subprocess

from nights import day, polling
from records import ROOT, dump

FOLDER = ROOT / "scripts" / "nightly"
MAILER = """#!/bin/sh
[ ! -e mail-is-down ] || { echo "the relay is down" >&2; exit 75; }
{ echo "To: $3; $2"; cat; } >>mailbox
"""
FEW_RULES = "rule,setting,value\n*,enabled,no\nfew-*|silent-*,enabled,yes\n"


def findings_in(text):
    """Each finding that is told in full, as (rule and object, status)."""
    found = re.findall(r"^(?:WARNING|CRITICAL), (\w+): (\S+: \S+)", text, re.M)
    return [(finding, status) for status, finding in found]


class Site:
    job = [FOLDER / "smfq-nightly"]

    def __init__(self, smfq):
        self.smfq = smfq
        for name in ("incoming", "bin"):
            (smfq.folder / name).mkdir()
        smfq.write("bin/mail", MAILER).chmod(0o755)
        smfq.write("rules.csv", FEW_RULES)
        self.env = smfq.env | {
            "PATH": f"{smfq.folder / 'bin'}:{smfq.binary.parent}:{smfq.env['PATH']}",
            "SMFQ_MAIL_TO": "team",
            "SMFQ_KEEP_DETAIL": "10",
        }

    def arrives(self, night, qmgr="MQ01", **levels):
        queues = {"PAY": "clear", "BATCH": "clear"} | levels
        data = dump(*(polling(night, name, level, qmgr=qmgr) for name, level in queues.items()))
        return self.smfq.write(f"incoming/{qmgr} of {day(night)}.smf", data)

    def run(self, night):
        """The exit code, what was printed, and the findings of the mail, which is in `mail`."""
        self.smfq.write("mailbox", "")
        options = {"cwd": self.smfq.folder, "env": self.env, "text": True, "timeout": 300}
        result = subprocess.run([*self.job, str(day(night))], capture_output=True, **options)
        self.mail = (self.smfq.folder / "mailbox").read_text()
        assert self.mail.count("To: team; smfq: ") == bool(self.mail)
        return result.returncode, result.stdout + result.stderr, findings_in(self.mail)
