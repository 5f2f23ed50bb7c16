"""A healthy queue manager with every trace on. Its sizes and speeds are drawn at random."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from records import batch, channel, interval, task

START = datetime(2025, 3, 4)
MB = 1 << 20


@dataclass(frozen=True)
class Shape:
    messages: float = 20_000  # In half an hour, on each queue.
    message_bytes: int = 2_000
    minutes: int = 30
    hours: int = 6
    noise: float = 0.2  # The standard deviation of each figure's logarithm.
    distance: float = 1  # How much slower its disks, CF and network are.
    swing: float = 1  # The ratio of its busiest time to its quietest.
    has_batch: bool = False  # A queue fills all day, and is drained at 22:00.


SHAPES = {
    "online": Shape(),
    "quiet": Shape(messages=40, noise=0.4),
    "busy": Shape(messages=600_000, message_bytes=500, minutes=15),
    "peaky": Shape(hours=24, minutes=60, swing=100, noise=0.3),
    "large messages": Shape(messages=1_000, message_bytes=2 * MB),
    "distant": Shape(distance=4),
    "nightly batch": Shape(hours=48, minutes=60, has_batch=True),
}


class Site:
    def __init__(self, shape, dice):
        self.shape, self.dice = shape, dice
        self.levels = {}
        self.count = shape.hours * 60 // shape.minutes
        self.secs = 60 * shape.minutes
        self.waiting = 0

    def near(self, name, usual):
        """A figure that has a level of its own on this queue manager, and noise about that."""
        level = self.levels.setdefault(name, self.dice.uniform(0.6, 1.4))
        return usual * level * self.dice.lognormvariate(0, self.shape.noise)

    def timed(self, count_field, time_field, count, each_us):
        return {count_field: count, time_field: count * self.near(time_field, each_us)}

    def call(self, verb, count, cpu_us, wait_us):
        cpu = count * self.near(verb + " CPU", cpu_us)
        wait = count * self.near(verb + " wait", wait_us)
        return {f"{verb}_COUNT": count, f"{verb}_CT_US": cpu, f"{verb}_ET_US": cpu + wait}

    def queue(self, name, count, structure=""):
        """The queue's section in its putter's record and in its getter's, and its statistics."""
        size = self.shape.message_bytes
        work = max(1, size / 30_000)
        home = {"CF_STRUCTURE": structure} if structure else {"BUFFERPOOL_ID": 2, "PAGESET_ID": 2}
        both = {"BASE_NAME": name, "INDEX": "CorrelId", "MAX_DEPTH": 20, **home}
        opens = max(1, count // 50)
        put = both | self.call("PUT", count, 25 * work, 60 * work * self.shape.distance)
        put |= self.call("OPEN", opens, 30, 40) | self.call("CLOSE", opens, 10, 10)
        put |= self.call("INQ", opens, 8, 4)
        put |= {"TOTAL_VALID_PUTS": count, "TOTAL_BYTES_PUT": count * size}
        # A server that waits makes an empty get for most messages, and is suspended meanwhile.
        gets = int(count * 1.7)
        get = both | self.call("GET", gets, 20 * work, 10)
        idle_us = 0.9e6 * self.secs
        queued_us = self.near(name + " queued", 30_000)
        get |= {"GET_ET_US": get["GET_ET_US"] + idle_us, "GET_SUSPEND_ET_US": idle_us}
        get |= {"GET_DEST_ANY_COUNT": gets, "TOTAL_VALID_GETS": count, "GET_VALID": count}
        get |= {"TOTAL_BYTES_GET": count * size, "TOTAL_TIME_ON_QUEUE_US": count * queued_us}
        get |= {"MAX_TIME_ON_QUEUE_US": 9 * queued_us}
        if structure:
            get |= {"CFCOUNT_GET_READLIST": gets, "CFCOUNT_GET_MOVE": count}
        status = {"QUEUE": name, "RECORD": "FULL", "STRUCTURE": structure, "INPUT_HANDLES": 2}
        status |= {"QUEUE_DISP": "SHARED" if structure else "PRIVATE", "PUT": count, "GET": count}
        status |= {"CURRENT_DEPTH": self.dice.randrange(9), "QUEUE_DEPTH_HIGH_WATER": 20}
        status |= {"QTIME_SHORT": queued_us, "GET_WAIT_FAIL": gets - count}
        status |= {"GET_FAIL_TRUNC": count // 100, "ROLLBACK_GET": count // 1000}
        return put, get, status

    def batch_queue(self, step, count):
        put, get, status = self.queue("NIGHT.WORK", count)
        self.waiting += count
        if (step * self.shape.minutes // 60) % 24 != 22:
            status |= {"GET": 0, "GET_WAIT_FAIL": 0, "GET_FAIL_TRUNC": 0, "ROLLBACK_GET": 0}
            return put, None, status | {"INPUT_HANDLES": 0, "CURRENT_DEPTH": self.waiting}
        taken, self.waiting = self.waiting, 0
        get = self.queue("NIGHT.WORK", taken)[1]
        get |= {"TOTAL_TIME_ON_QUEUE_US": taken * 43e9, "MAX_TIME_ON_QUEUE_US": 86e9}
        return put, get, status | {"GET": taken, "CURRENT_DEPTH": 0, "QTIME_SHORT": 2e9}

    def work(self, count):
        commits = max(1, count // 10)
        fields = self.call("COMMIT", commits, 15, 500 * self.shape.distance)
        fields |= self.call("PREPARE", commits, 10, 400 * self.shape.distance)
        fields |= self.call("BACKOUT", commits // 200 + 1, 20, 600)
        return fields | self.call("SUBSCRIBE", commits // 20 + 1, 60, 300)

    def chinit_task(self, name, count, cpu_us, each_us):
        busy = min(count * self.near(name, each_us), 0.4e6 * self.secs)
        fields = {"REQUEST_COUNT": count, "TASK_ELAPSED_TIME_US": busy}
        cpu = min(count * self.near(name + " CPU", cpu_us), busy)
        return fields | {"TASK_CPU_TIME_US": cpu, "TASK_WAIT_TIME_US": 1e6 * self.secs - busy}

    def resources(self, count):
        far, few = self.shape.distance, count // 20 + 1
        log = {"CHECKPOINTS": 1, "WRITER_IDLE_TIME": 0.7e6 * self.secs, "LOG_WRITES": count}
        for copy in (1, 2):
            for kind, writes, each_us in ((1, count, 250 * min(far, 2)), (2, few, 600 * far)):
                ending = f"{copy}_{kind}"
                log |= self.timed(
                    f"IO_COUNT_{ending}", f"IO_TOTAL_TIME_{ending}_US", writes, each_us
                )
        db2 = self.timed("READ_REQUESTS", "THREAD_READ_ELAPSED_US", few, 1500)
        db2 |= self.timed("LIST_REQUESTS", "THREAD_LIST_ELAPSED_US", self.secs // 5, 3000)
        db2 |= self.timed("UPDATE_REQUESTS", "THREAD_UPDATE_ELAPSED_US", few // 5, 5000)
        db2 |= self.timed("SCST_UPDATES", "SCST_THREAD_UPDATE_ELAPSED_US", few // 5, 4000)
        for verb in ("INSERT", "SELECT", "DELETE", "UPDATE"):
            db2 |= self.timed(f"DB2_BLOB_{verb}S", f"BLOB_THREAD_{verb}_ELAPSED_US", few, 4000)
        topics = self.timed("PUBS_TOTAL_API", "PUBLISH_ELAPSED_TOTAL_US", few, 300)
        region = {"REGION_31_SIZE": 1500 * MB, "USER_31_ALLOC": self.near("user", 300) * MB}
        region |= {"MEMLIMIT": 4096, "AVAIL_64": (4096 - min(self.near("64", 900), 3000)) * MB}
        chinit = {"CURRENT_CHL_HIGH_WATER": 120, "ACTIVE_CHL_HIGH_WATER": 90, "MAX_TCP_CHL": 900}
        chinit |= {"CURRENT_CHL_MAX": 900, "ACTIVE_CHL_MAX": 900, "STORAGE_LIMIT_64": 2048}
        chinit |= {"STORAGE_USAGE_31": self.near("31", 200), "STORAGE_USAGE_64": 300}
        return {
            "log": ("QJST", log),
            "db2": ("Q5ST", db2),
            "topics": ("QTST", topics | {"PUBS_NO_SUBSCRIBER": few // 50}),
            "shortages": ("QSST", {}),
            "region": ("QSRS", region),
            "chinit": ("QCCT", chinit),
            "dispatcher": ("QCTDSP", self.chinit_task("dispatcher", count, 12, 15)),
            "adapter": ("QCTADP", self.chinit_task("adapter", count, 30, 200 * far)),
            "spare adapter": ("QCTADP", self.chinit_task("spare", 1, 30, 200)),
            "tls": ("QCTSSL", self.chinit_task("tls", few, 60, 90)),
            "dns": ("QCTDNS", self.chinit_task("dns", 5, 200, 20_000)),
        }

    def numbered(self, number, count):
        """A pool, a page set, a structure with its data set, and a sender."""
        far, few = self.shape.distance, count // 20 + 1
        pool = {"BUFFERPOOL": number, "BUFFER_COUNT": 50_000}
        pool |= {"LOWEST_STEALABLE": 50_000 - min(self.near("pool", 9_000), 35_000)}
        pages = {"PAGESET": number, "TOTAL_PAGES": 200_000, "UNUSED_PAGES": 150_000}
        pages |= self.timed("PAGES_READ_IO", "PAGES_READ_IO_TIME_US", few, 500)
        pages |= self.timed("PAGE_WRITE_IO", "PAGE_WRITE_IO_TIME_US", few, 1500 * far)
        pages |= self.timed("IMW_PAGES_IO", "IMW_PAGES_IO_TIME_US", few, 600 * far)
        cf = {"STRUCTURE_NAME": f"APP{number}", "MAX_IN_USE_ENTRIES": 900}
        cf |= {"MAX_IN_USE_ELEMENTS": 9000}
        cf |= self.timed("IXLLSTE_CALLS", "IXLLSTE_CALLS_TIME_US", 3 * count, 15 * far * far)
        cf |= self.timed("IXLLSTM_CALLS", "IXLLSTM_CALLS_TIME_US", count, 40 * far * far)
        smds = {"STRUCTURE": f"APP{number}", "BLOCKS_MSG_DATA": 9000, "MAX_USED_BLOCKS": 2000}
        smds |= {"BUFFER_TOTAL": 100, "BUFFER_MAX_USED": 30}
        smds |= self.timed("READ_REQUESTS", "READ_IO_TIME_US", few, 700)
        smds |= self.timed("WRITE_REQUESTS", "WRITE_IO_TIME_US", few, 900 * far)
        smds |= self.timed("WAITED_FOR_BUFFER", "BUFFER_WAIT_TIME", few // 2, 800)
        sender = {"CHL_NAME": f"TO.SITE{number}", "TYPE": "Sender", "STATUS": "Running"}
        sender |= {
            "BATCHSIZE": 50,
            "MSG_ALL_COUNT": count,
            "BATCHES": few,
            "FULL_BATCHES": few // 9,
        }
        sender |= {"NET_TIME_AVG": self.near("network", 3000 * far**3)}
        sender |= {"EXIT_TIME_AVG": self.near("exit", 80)}
        names = {"pool": "QPST", "pages": "QIS1", "cf": "QEST", "smds": "QESD", "sender": "QCST"}
        rows = zip(names.items(), (pool, pages, cf, smds, sender))
        return {f"{name}{number}": (table, row) for (name, table), row in rows}

    def sections(self, step):
        """One interval's sections by name, each as (table, fields). WQ's name gives its task."""
        shape = self.shape
        load = shape.swing ** (-abs(math.cos(math.pi * step * shape.minutes / 1440)))
        count = int(self.near("messages", shape.messages) * load * shape.minutes / 30) + 1
        parts = self.resources(count) | self.numbered(2, count) | self.numbered(3, count)
        queues = {
            "orders": self.queue("ORDERS", count),
            "shared": self.queue("PRICES", count, "APP2"),
            "outbound": self.queue("SITE2.XMITQ", count),
        }
        if shape.has_batch:
            queues["night"] = self.batch_queue(step, count)
        for name, (put, get, status) in queues.items():
            parts |= {f"{name} put": ("WQ", put), f"{name} status": ("QQST", status)}
            parts |= {f"{name} get": ("WQ", get)} if get else {}
        parts |= {f"{name} task": ("WTAS", self.work(count)) for name in TASKS}
        return parts


TASKS = {
    "put": batch("FEEDER"),
    "get": batch("SERVER"),
    "channel": channel("TO.SITE2", "192.0.2.9"),
}


def task_of(name):
    return "channel" if name == "outbound get" else name.split()[1]


def records_of(parts, step, secs, qmgr):
    """Each queue manager is a group of its own, so that what it shares is its own too."""
    parts = {
        name: (table, {k: v if isinstance(v, str) else int(v) for k, v in fields.items()})
        for name, (table, fields) in parts.items()
    }
    ended = START + timedelta(seconds=secs * (step + 1))
    header = {"qmgr": qmgr, "qsg": "G" + qmgr[1:], "secs": secs}
    tables = {}
    for table, fields in parts.values():
        tables.setdefault(table, []).append(fields)
    gets, puts = (
        sum(row.get(f"{verb}_COUNT", 0) for row in tables["WQ"]) for verb in ("GET", "PUT")
    )
    tables["QMST"] = {"GET": gets, "PUT": puts} | tables.pop("calls", [{}])[0]
    tables["QIST"] = {"MSG_GET": gets, "MSG_PUT": puts} | tables.pop("data", [{}])[0]
    text = interval(ended, **tables, **header)
    times = {"WTAS_INTERVAL_START_DATE": ended - timedelta(seconds=secs)}
    times |= {"WTAS_INTERVAL_END_DATE": ended}
    for name, identity in TASKS.items():
        queues = [
            row for part, (table, row) in parts.items() if table == "WQ" and task_of(part) == name
        ]
        text += task(ended, queues, identity, parts[f"{name} task"][1] | times, **header)
    return text
