"""A small site for the tests of the page and the review: one day, by the hour, of two members.

From 10:00 to 16:00 three things are wrong. The channel TO.SHOP of MQ01 retries. The transaction
BILL on MQ02 backs its work out. The client BILL.WEB scrolls through the shared queue BILL.REPLY,
which fills. It also scrolls a little from 03:00 to 04:00.
"""

from datetime import datetime, timedelta

from records import channel, cics, interval
from timeline import work

DAY = datetime(2025, 3, 1)
INCIDENT = range(10, 16)
MEMBERS = ["MQ01", "MQ02"]
CLIENT_ADDRESS, PARTNER_ADDRESS = "198.51.100.9", "198.51.100.7"
BACKOUTS_AN_HOUR = 4000


def at(hour):
    return f"{DAY + timedelta(hours=hour):%Y-%m-%dT%H:%M}"


def replies(hour):
    readlists = 900_000 if hour in INCIDENT else 9000 if hour == 3 else 1000
    calls = {"CFCOUNT_GET_READLIST": readlists, "CFCOUNT_GET_MOVE": 1000}
    gets = dict.fromkeys(["GET_COUNT", "TOTAL_VALID_GETS", "GET_VALID"], 1000)
    times = {"GET_CT_US": 9 * readlists, "GET_ET_US": 10 * readlists + hour}
    return {"BASE_NAME": "BILL.REPLY", "CF_STRUCTURE": "APP1", **calls, **gets, **times}


def billing(hour, is_failing):
    puts = dict.fromkeys(["PUT_COUNT", "TOTAL_VALID_PUTS"], 100 + 7 * hour)
    puts |= {"PUT_CT_US": 4000 + hour, "PUT_ET_US": 5000 + hour}
    queues = [{"BASE_NAME": f"BILL.IN{n}", "PAGESET_ID": n, "BUFFERPOOL_ID": 1} for n in (2, 21)]
    units = {"COMMIT_COUNT": 2000, "BACKOUT_COUNT": BACKOUTS_AN_HOUR * is_failing}
    return [queue | puts for queue in queues], cics("BILL"), units


def statistics(hour, qmgr):
    depth = 2000 * (hour - 9) if hour in INCIDENT else 0
    queue = {"QUEUE": "BILL.REPLY", "STRUCTURE": "APP1", "RECORD": "FULL", "INPUT_HANDLES": 1}
    return {
        "QMST": {"GET": 1000, "PUT": 200 + 14 * hour},
        "QJST": {"IO_CI_1_1": 360 + hour, "IO_COUNT_1_1": 360, "IO_TOTAL_TIME_1_1_US": 90_000},
        "QPST": {"BUFFERPOOL": 1, "BUFFER_COUNT": 1000, "LOWEST_STEALABLE": 900 - hour},
        "QIS1": [{"PAGESET": n, "TOTAL_PAGES": 9000, "UNUSED_PAGES": 8000} for n in (2, 21)],
        "QQST": queue | {"CURRENT_DEPTH": depth, "QUEUE_DEPTH_HIGH_WATER": depth},
        **({"QCST": sender(hour)} if qmgr == "MQ01" else {}),
    }


def sender(hour):
    moved = 0 if hour in INCIDENT else 500
    status = "Retrying" if hour in INCIDENT else "Running"
    partner = {"CHL_NAME": "TO.SHOP", "CONNECTION_NAME": f"{PARTNER_ADDRESS}(1414)"}
    return partner | {"TYPE": "Sender", "STATUS": status, "MSG_ALL_COUNT": moved}


def site_records():
    for hour in range(24):
        for qmgr in MEMBERS:
            start, home = DAY + timedelta(hours=hour), {"qmgr": qmgr, "qsg": "QSGX"}
            yield interval(at(hour + 1), **statistics(hour, qmgr), **home, secs=3600)
            yield work(start, 3600, [replies(hour)], channel("BILL.WEB", CLIENT_ADDRESS), **home)
            yield work(start, 3600, *billing(hour, qmgr == "MQ02" and hour in INCIDENT), **home)


def filling_records():
    """Page set 4 gains 10 of its 1,000 MB a day, and is full 51 days after the last."""
    for day in range(40):
        pages = {"PAGESET": 4, "TOTAL_PAGES": 256 * 1000, "UNUSED_PAGES": 256 * (900 - 10 * day)}
        pool = {"BUFFERPOOL": 1, "BUFFER_COUNT": 1000, "LOWEST_STEALABLE": 900}
        end = DAY + timedelta(days=day, hours=23, minutes=59)
        yield interval(end, QIS1=pages, QPST=pool, secs=86_340)
