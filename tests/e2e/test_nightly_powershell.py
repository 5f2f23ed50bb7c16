"""smfq-nightly.ps1 passes the shell job's tests, with its mail going to a relay on loopback."""

import email.policy
import shutil
import socketserver
import subprocess
import threading

import pytest
from job_site import FOLDER, Site
from test_nightly_job import (  # noqa: F401
    test_a_bad_file_does_not_stop_the_night,
    test_a_month_with_a_missed_a_late_and_a_repeated_transfer,
    test_a_night_is_mailed_again_only_if_its_mail_failed_or_there_is_more,
)

pytestmark = pytest.mark.skipif(not shutil.which("pwsh"), reason="needs pwsh on the PATH")


class Relay(socketserver.StreamRequestHandler):
    """Enough of SMTP to fill the mailbox as the shell job's `mail` does."""

    def handle(self):
        if (self.server.folder / "mail-is-down").exists():
            self.wfile.write(b"421 the relay is down\r\n")
            return
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line == b"DATA\r\n":
                self.wfile.write(b"354 go on\r\n")
                self.deliver(b"".join(iter(self.rfile.readline, b".\r\n")))
            self.wfile.write(b"221 bye\r\n" if line == b"QUIT\r\n" else b"250 done\r\n")

    def deliver(self, data):
        mail = email.message_from_bytes(data, policy=email.policy.default)
        with open(self.server.folder / "mailbox", "ab") as mailbox:
            mailbox.write(f"To: {mail['To'].partition('@')[0]}; {mail['Subject']}\n".encode())
            mailbox.write(mail.get_payload(decode=True))


@pytest.fixture
def site(smfq):
    site = Site(smfq)
    site.job = ["pwsh", "-NoProfile", "-File", FOLDER / "smfq-nightly.ps1"]
    with socketserver.TCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.folder = smfq.folder
        site.env["SMFQ_MAIL_TO"] = "team@example.com"
        site.job += ["-MailServer", "127.0.0.1:%d" % relay.server_address[1]]
        threading.Thread(target=relay.serve_forever).start()
        yield site
        relay.shutdown()


def test_a_name_that_means_something_to_powershell_is_only_a_name(smfq, site):
    site.arrives(0, PAY="warning").rename(smfq.folder / "incoming" / "-[März] $x; `1'.smf")
    smfq.write("incoming/.arriving", "")
    code, said, news = site.run(0)
    assert (code, said, len(news)) == (4, "", 1)
    assert [path.name for path in smfq.folder.glob("loaded/*/*")] == ["-[März] $x; `1'.smf"]


@pytest.mark.parametrize(
    "words", [["2025-02-30"], ["-Keep-Days", "3"], ["-MailTo", "a@example.com"]]
)
def test_wrong_usage_loads_nothing(smfq, words):
    command = ["pwsh", "-NoProfile", "-File", FOLDER / "smfq-nightly.ps1", *words]
    env = smfq.env | {"PATH": f"{smfq.binary.parent}:{smfq.env['PATH']}"}
    result = subprocess.run(command, cwd=smfq.folder, env=env, capture_output=True)
    assert result.returncode == 2 and result.stderr
    assert not list(smfq.folder.iterdir())
