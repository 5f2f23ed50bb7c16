"""What the tests of tracking share: nights of polled queues, and their checks."""

from datetime import date, datetime, timedelta

from records import batch, interval, task

FIRST = date(2025, 6, 2)
VALID = {"clear": 900, "warning": 100, "critical": 1}


def day(night):
    return FIRST + timedelta(days=night)


def at(night, time):
    return datetime.fromisoformat(f"{day(night)} {time}")


def statistics(hour, calls=50000, **header):
    """The message manager's record of that hour, counted from the first night's start."""
    ended = at(0, "01:00") + timedelta(hours=hour)
    return interval(ended, QMST={"PUT": calls, "GET": calls}, secs=3600, **header)


def window(night):
    return ["--from", day(night), "--to", day(night + 1)]


def polling(night, name, level, job="POLLER", structure="", time="14:10", **header):
    """1,000 gets, of which so few are valid that few-valid-gets gives that level."""
    queue = {"BASE_NAME": name, "CF_STRUCTURE": structure, "GET_COUNT": 1000}
    when = at(night, time)
    return task(when, [queue | {"TOTAL_VALID_GETS": VALID[level]}], wtid=batch(job), **header)


def nights(**levels):
    """nights(A="wc-.") has A at warning, critical and clear, and then a night with no record."""
    names = {"w": "warning", "c": "critical", "-": "clear"}
    return [
        polling(night, queue, names[letter])
        for queue, letters in levels.items()
        for night, letter in enumerate(letters)
        if letter != "."
    ]


def only(smfq, rules):
    """Options that turn the other rules off, which makes a check several times cheaper."""
    settings = f"rule,setting,value\n*,enabled,no\n{rules},enabled,yes\n"
    return ["--rules", smfq.write("only.csv", settings)]


def tracked(smfq, night, *options, code=0, rule="few-valid-gets"):
    if "--rules" not in options:
        options = [*options, *only(smfq, "few-valid-gets|silent-queue-manager")]
    rows = smfq.rows("check", "--track", *window(night), *options, code=code)
    return {row["object"]: row for row in rows if row["rule"] == rule and row["status"]}


def statuses(*arguments, **options):
    return {name: row["status"] for name, row in tracked(*arguments, **options).items()}
