"""Eight weeks of a synthetic site of three queue managers, in the record builder's language.

Nights count from START, a Monday. The zone is made up, so that both clock changes fall within it.
"""

import math
import random
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Iterator, Union

START = datetime(2025, 2, 17)
NIGHTS = 56
HOUR = timedelta(hours=1)
SUMMER = (datetime(2025, 3, 9, 7), datetime(2025, 4, 6, 6))  # In UTC.
HOLIDAYS = (28, 46)
MONTH_ENDS = (11, 42)
GROUPS = {"MQ01": "QSGA", "MQ02": "QSGA", "MQ03": ""}
# When a queue manager is down, from (night, hour) to (night, hour). MQ02 then covers for MQ01.
PLANNED = {"MQ01": ((26, 20), (27, 22)), "MQ03": ((34, 2), (34, 9))}
UNPLANNED = {"MQ01": ((36, 10), (36, 18)), "MQ03": ((17, 13), (17, 14))}

Fields = dict[str, Union[int, str]]


def day(night: int) -> date:
    return (START + timedelta(days=night)).date()


def calendar() -> str:
    rows = [f"{day(night)},holiday,," for night in HOLIDAYS]
    for qmgr, ends in PLANNED.items():
        since, until = (f"{day(night)} {hour:02}:00" for night, hour in ends)
        rows.append(f"{since},outage,{until},{qmgr}")
    return "\n".join(["date,kind,to,qmgr", *rows, ""])


def zone(utc: datetime) -> timedelta:
    return timedelta(hours=-4 if SUMMER[0] <= utc < SUMMER[1] else -5)


def microseconds(time: datetime) -> int:
    return (time - datetime(1970, 1, 1)) // timedelta(microseconds=1)


def is_up(qmgr: str, when: tuple[int, int]) -> bool:
    stops = [down[qmgr] for down in (PLANNED, UNPLANNED) if qmgr in down]
    return not any(since <= when < until for since, until in stops)


@dataclass
class Use:
    """One application's calls on one queue in an hour."""

    application: str  # A job, or a channel and an address.
    queue: str
    puts: int = 0
    taken: int = 0
    empty_gets: int = 0
    cost: float = 1

    def section(self) -> Fields:
        gets = self.taken + self.empty_gets
        get_us, put_us = round(gets * 30 * self.cost), round(self.puts * 25 * self.cost)
        return {
            "BASE_NAME": self.queue,
            "OPEN_NAME": self.queue,
            "CF_STRUCTURE": structure_of(self.queue),
            "GET_COUNT": gets,
            "GET_DEST_ANY_COUNT": gets,
            "TOTAL_VALID_GETS": self.taken,
            "GET_CT_US": get_us,
            "GET_ET_US": get_us * 5 // 4,
            "PUT_COUNT": self.puts,
            "TOTAL_VALID_PUTS": self.puts,
            "PUT_CT_US": put_us,
            "PUT_ET_US": put_us * 5 // 4,
        }

    def identity(self, qmgr: str) -> Fields:
        name, _, address = self.application.partition(" ")
        if not address:
            return {"APPL_TYPE": "TSO", "CONNECTION_NAME": name, "MVS_USERID": "PROD"}
        client: Fields = {"CHANNEL_NAME": name, "CHANNEL_CONNECTION_NAME": address}
        return {"APPL_TYPE": "CHIN", "CONNECTION_NAME": qmgr + "CHIN", "MVS_USERID": "WEB"} | client


def structure_of(queue: str) -> str:
    return "APP1" if queue.startswith("ORDERS.") else ""


class Site:
    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)
        self.depths: dict[tuple[str, str], int] = {}
        self.days = [self.dice.lognormvariate(0, 0.05) for _ in range(NIGHTS + 1)]

    def volume(self, usual: float, night: int, hour: int) -> int:
        share = 0.2 + 0.8 * max(0.0, math.sin(math.pi * (hour - 6) / 14))
        share *= 0.15 if night % 7 >= 5 or night in HOLIDAYS else 1
        share *= 3 if night in MONTH_ENDS else 1
        return round(usual * share * self.days[night] * self.dice.lognormvariate(0, 0.15))

    def routine(self, qmgr: str, night: int, hour: int) -> Iterator[Use]:
        def flow(producer: str, queue: str, consumer: str, usual: float) -> Iterator[Use]:
            count = self.volume(usual, night, hour)
            yield Use(producer, queue, puts=count)
            yield Use(consumer, queue, taken=count, empty_gets=count // 2)

        if GROUPS[qmgr]:
            share = 1 if is_up("MQ01", (night, hour)) else 2
            client = f"WEB.CLIENTS 192.0.2.{1 + night // 10}"
            yield from flow(client, "ORDERS.IN", "ORDSRV", 20000 * share)
            yield from flow("ORDSRV", "ORDERS.REPLY", client, 20000 * share)
        if qmgr == "MQ01":
            yield from flow("TILLS", "PAY.IN", "PAYSRV", 30000)
        if qmgr == "MQ02":
            yield from flow("CRM", "MAIL.OUT", "MAILER", 6000)
        if qmgr == "MQ03":
            yield from flow("DEPOT", "STOCK.IN", "STOCKSRV", 9000)
            # It fills all day, and a batch job drains it each night.
            yield Use("DEPOT", "LEDGER.IN", puts=self.volume(3000, night, hour) * (hour != 23))
            if hour == 23:
                yield Use("LEDGER", "LEDGER.IN", taken=self.depths.get((qmgr, "LEDGER.IN"), 0))

    def faults(self, qmgr: str, night: int, hour: int, uses: list[Use]) -> None:
        """The planted incidents that show in task records and queue statistics."""

        def of(application: str, queue: str) -> Use:
            return next(use for use in uses if (use.application, use.queue) == (application, queue))

        is_working = night % 7 < 5 and night not in HOLIDAYS
        if qmgr == "MQ01" and night >= 3 and is_working and hour == 10:
            uses.append(Use("REPORTS", "REPORT.REPLY", taken=900, empty_gets=19000))
            uses.append(Use("REPSRV", "REPORT.REPLY", puts=900))
        if qmgr == "MQ02" and (night, hour) in ((8, 11), (9, 14)):
            uses.append(Use("MAILER", "MQ02.DLQ", puts=1 if night == 8 else 250000))
        if qmgr == "MQ02" and (night, hour) in ((8, 12), (9, 16)):
            uses.append(Use("DLQHAND", "MQ02.DLQ", taken=self.depths[qmgr, "MQ02.DLQ"]))
        if qmgr == "MQ02" and night in (14, 15) and 9 <= hour <= 15:
            backlog = self.depths.get((qmgr, "AUDIT.IN"), 0)
            puts = 350 if night == 14 else 153000
            uses.append(Use("AUDIT", "AUDIT.IN", *((puts, 0) if hour < 15 else (0, backlog))))
        if qmgr == "MQ02" and night >= 24 and hour == 15:
            made = microseconds(START + timedelta(days=night, hours=hour)) + 2208988800 * 10**6
            self.depths = {key: n for key, n in self.depths.items() if "AMQ." not in key[1]}
            uses.append(Use("CRM", f"AMQ.{made << 12:016X}", puts=150))
        if qmgr == "MQ01" and night == 39 and 9 <= hour < 17:
            stolen = of("PAYSRV", "PAY.IN").taken // 3
            of("PAYSRV", "PAY.IN").taken -= stolen
            uses.append(Use("TESTJOB", "PAY.IN", taken=stolen))
        if qmgr == "MQ01" and night in (44, 45):
            of("PAYSRV", "PAY.IN").cost *= 8
        if qmgr == "MQ02" and night in (50, 53) and 13 <= hour < 16:
            of("MAILER", "MAIL.OUT").empty_gets += 5000000

    def queue_statistics(self, qmgr: str, uses: list[Use]) -> Iterator[Fields]:
        left = {queue for (home, queue), depth in self.depths.items() if home == qmgr and depth}
        for queue in sorted(left | {use.queue for use in uses}):
            own = [use for use in uses if use.queue == queue]
            puts, taken = sum(use.puts for use in own), sum(use.taken for use in own)
            before = self.depths.get((qmgr, queue), 0)
            depth = self.depths[qmgr, queue] = before + puts - taken
            yield {
                "QUEUE": queue,
                "RECORD": "FULL",
                "STRUCTURE": structure_of(queue),
                "CURRENT_DEPTH": depth,
                "QUEUE_DEPTH_HIGH_WATER": max(before, depth, 1),
                "QUEUE_DEPTH_LOW_WATER": min(before, depth),
                "INPUT_HANDLES": int(taken > 0),
                "PUT": puts,
                "GET": taken,
            }

    def hour(self, qmgr: str, utc: datetime, night: int, hour: int) -> Iterator[str]:
        ended = utc + HOUR

        def record(kind: str, *sections: tuple[str, Fields]) -> str:
            written = microseconds(ended + zone(ended)) + 20000
            offset = zone(ended) // timedelta(minutes=1)
            head = f"{written}\t{offset}\t3600000000\tSYS{qmgr[-1]}\t{qmgr}\t100000\t{GROUPS[qmgr]}"
            lines = [f"record\t{kind}\t{head}\t-20000"]
            for table, fields in sections:
                lines.append(f"section\t{table}\t0")
                for column, value in fields.items():
                    form = "text" if isinstance(value, str) else "integer"
                    lines.append(f"{form}\t{column}\t{value}")
            return "\n".join([*lines, "end\n"])

        uses = list(self.routine(qmgr, night, hour))
        for use in uses:
            use.cost = self.dice.lognormvariate(0, 0.08)
        self.faults(qmgr, night, hour, uses)
        calls: Fields = {
            "PUT": sum(use.puts for use in uses),
            "GET": sum(use.taken + use.empty_gets for use in uses),
        }
        pool: Fields = {"BUFFERPOOL": 1, "BUFFER_COUNT": 50000, "CURRENT_STEALABLE": 40000}
        is_full = (qmgr, night, hour) == ("MQ03", 22, 11)
        pool |= {"LOWEST_STEALABLE": 0 if is_full else 35000, "SUSPEND_NO_BUFFERS": 700 * is_full}
        yield record("115\t2", ("QMST", calls))
        yield record("115\t215", ("QPST", pool))
        yield record("115\t216", *(("QQST", row) for row in self.queue_statistics(qmgr, uses)))
        if qmgr == "MQ03" and (night, hour) >= (43, 10):  # Its accounting is turned off.
            return
        for application in sorted({use.application for use in uses}):
            own = [use for use in uses if use.application == application]
            task: Fields = {
                "CORREL": application.encode().hex().upper().ljust(32, "0")[-32:],
                "WTAS_INTERVAL_START_DATE": microseconds(utc),
                "WTAS_INTERVAL_END_DATE": microseconds(ended),
            }
            queues = (("WQ", use.section()) for use in own)
            yield record("116\t1", ("WTID", own[0].identity(qmgr)), ("WTAS", task), *queues)

    def dumps(self) -> dict[tuple[int, str], str]:
        """Each queue manager's dump of each night, which is cut at 02:00 on the next day."""
        dumps = {(night, qmgr): "" for night in range(NIGHTS) for qmgr in GROUPS}
        utc = START - zone(START)
        while (local := utc + zone(utc)) < START + timedelta(days=NIGHTS, hours=2):
            night, hour = (local - START).days, local.hour
            for qmgr in GROUPS:
                if is_up(qmgr, (night, hour)):
                    own = max(0, night - (hour < 2))
                    dumps[own, qmgr] += "".join(self.hour(qmgr, utc, night, hour))
            utc += HOUR
        return dumps
