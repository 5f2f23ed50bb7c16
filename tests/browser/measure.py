"""Measures the page of a large site: 20 queue managers and 5,000 queues over a day, all synthetic.

After scripts/test, run it from the top folder: /usr/bin/python3 tests/browser/measure.py
"""

import random
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))

from browser import Chromium  # noqa: E402
from records import BUILD, batch, dump, interval, task  # noqa: E402

QMGRS, QUEUES_EACH, QUEUES_PER_RECORD = 20, 250, 10
draw = random.Random(1).randint


def queue_use(name, is_failing):
    gets = draw(100, 90000)
    valid = 1 if is_failing else gets * draw(50, 100) // 100
    return {
        "BASE_NAME": name,
        "OPEN_COUNT": draw(1, 9),
        "GET_COUNT": gets,
        "GET_CT_US": gets * draw(9, 40),
        "TOTAL_TIME_ON_QUEUE_US": valid * draw(100, 9999),
        **dict.fromkeys(["TOTAL_VALID_GETS", "GET_VALID", "PUT_COUNT", "TOTAL_VALID_PUTS"], valid),
        **dict.fromkeys(["TOTAL_BYTES_GET", "TOTAL_BYTES_PUT"], valid * 900),
    }


def one_hour(hour, number):
    """One queue of each queue manager starts to fail at 13:00."""
    when = f"2025-03-04 {hour:02}:59"
    home = {"qmgr": f"MQ{number:02}", "qsg": f"QSG{number // 4}", "secs": 3600}
    pools = [
        {"BUFFERPOOL": pool, "BUFFER_COUNT": 50000, "LOWEST_STEALABLE": draw(20000, 49000)}
        for pool in range(4)
    ]
    yield interval(
        when, QMST={"GET": draw(1, 10**7), "PUT": draw(1, 10**7)}, QPST=pools, **home
    )
    for first in range(0, QUEUES_EACH, QUEUES_PER_RECORD):
        names = [f"APP{number:02}.Q{first + n:03}" for n in range(QUEUES_PER_RECORD)]
        uses = [queue_use(name, hour > 12 and name.endswith("Q000")) for name in names]
        yield task(when, uses, batch(f"JOB{first}"), {"COMMIT_COUNT": draw(1, 9999)}, **home)
        depths = [
            {"QUEUE": name, "CURRENT_DEPTH": draw(0, 50), "PUT": draw(0, 9999)} for name in names
        ]
        yield interval(when, QQST=depths, **home)


def write_page(folder):
    smfq = BUILD / "smfq"
    with subprocess.Popen([smfq, "load", "-q", "-"], stdin=subprocess.PIPE, cwd=folder) as load:
        for hour in range(24):
            load.stdin.write(dump(*(text for n in range(QMGRS) for text in one_hour(hour, n))))
    subprocess.run([smfq, "report", "--all", "-q", "-o", "site.html"], cwd=folder, check=True)
    return folder / "site.html"


def cpu_secs(browser):
    """Of the page's own thread since it was loaded, so that other work does not count."""
    browser.run("return new Promise((done) => requestAnimationFrame(() => setTimeout(done, 500)))")
    metrics = browser.command("Performance.getMetrics")["metrics"]
    return next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")


def time_steps(browser, page):
    browser.open(page)
    browser.command("Performance.enable", timeDomain="threadTicks")
    spent = 0
    for step, action in {
        "open the page": browser.driver.refresh,
        "open queue-summary": lambda: browser.click("#report-queue-summary summary"),
        "choose a queue manager": lambda: browser.pick("qmgr", "MQ07"),
    }.items():
        action()
        before, spent = spent, cpu_secs(browser)
        print(f"{step}: {spent - before:.2f} s of CPU")


def main():
    with tempfile.TemporaryDirectory() as folder:
        page = write_page(Path(folder))
        print(f"size: {page.stat().st_size / 1e6:.1f} MB")
        print(f"peak memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024} MB")
        browser = Chromium(Path(folder))
        try:
            time_steps(browser, page)
        finally:
            browser.quit()


if __name__ == "__main__":
    main()
