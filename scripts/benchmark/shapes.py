"""The dumps that are measured, each the shape of one kind of site."""

import itertools
import multiprocessing
import subprocess
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Callable, Iterator

from benchmark import records
from benchmark.records import HUNDREDTH, Task, ebcdic

DAY = date(2025, 3, 3)
HUNDREDTHS_IN_A_DAY = 24 * 3600 * 100
TASK, QUEUE_STATISTICS, CHANNELS = (116, 1), (115, 216), (116, 10)
OPEN_NAME, BASE_NAME = 32, 80  # In a WQ.
CONNECTION_TYPE, CHANNEL_NAME = 8, 102  # In a WTID. The address follows the name.
CHANNEL_INITIATOR = 6
MANY_QUEUES = 499
QUEUE_TASK = 5_650  # Bytes of a record of Many or Dynamic, on average.
SMALL_FILE = 50_000
ESTATE_HOUR = 20_000_000
SPARSE_DAY = 13_300_000  # Bytes of a day of the sample that has next to no short transactions.

# Gives the names that the nth use of a queue opens and resolves to.
Naming = Callable[[int], tuple[str, str]]


def in_turn(queues: int) -> Naming:
    return lambda n: (f"APP.QUEUE.{n % queues:05}",) * 2


def dynamic(n: int) -> tuple[str, str]:
    return "APP.REPLY.MODEL", f"AMQ.{0xE0A1B2C300000000 + 7919 * n:016X}"


def tasks_in(dump: Path) -> list[Task]:
    return [Task(record) for record in records.read(dump) if records.kind(record) == TASK]


def repeat(tasks: list[Task], size: int, dump: Path) -> None:
    """Writes the tasks again and again through one day, as far apart each time as they were."""
    rounds = size // sum(len(task.record) for task in tasks)
    first = min(task.written for task in tasks)
    with dump.open("wb") as file:
        for number, task in itertools.product(range(rounds), tasks):
            since = number * HUNDREDTHS_IN_A_DAY // rounds + (task.written - first) // HUNDREDTH
            file.write(task.at(DAY, since % HUNDREDTHS_IN_A_DAY))


def restamp(tasks: list[Task], count: int, naming: Naming, dump: Path) -> None:
    """Writes the tasks in turn, evenly through one day, with other queues."""
    uses = itertools.count()
    with dump.open("wb") as file:
        for number, task in zip(range(count), itertools.cycle(tasks)):
            record = task.at(DAY, number * HUNDREDTHS_IN_A_DAY // count)
            for at in task.queues:
                names = b"".join(ebcdic(name, 48) for name in naming(next(uses)))
                record[at + OPEN_NAME : at + BASE_NAME + 48] = names
            file.write(record)


@dataclass
class Estate:
    hours: int
    qmgrs: int = 50
    queues: int = 20_000
    channels: int = 5_000


def multiplied(record: bytes, name_at: int, width: int, names: list[str]) -> Iterator[bytes]:
    starts = records.sections(record, 1)
    bodies = [
        record[at : at + name_at]
        + ebcdic(name, width)
        + record[at + name_at + width : at + starts.step]
        for name, at in zip(names, itertools.cycle(starts))
    ]
    return records.with_sections(record, bodies)


def as_member(record: bytes, number: int, estate: Estate) -> Iterator[bytes]:
    """A record of the sample's first member, as written by another. Each LPAR has five."""
    for old, new in (("MQA1", f"Q{number:03}"), ("SYN1", f"S{number // 5:03}")):
        record = record.replace(ebcdic(old, 4), ebcdic(new, 4))
    if records.kind(record) == QUEUE_STATISTICS:
        names = [f"APP{number:03}.QUEUE.{n:05}" for n in range(estate.queues // estate.qmgrs)]
        return multiplied(record, 8, 48, names)
    if records.kind(record) == CHANNELS:
        names = [f"Q{number:03}.CHANNEL.{n:05}" for n in range(estate.channels // estate.qmgrs)]
        return multiplied(record, 16, 20, names)
    return iter([record])


class Shapes:
    """`ibm` is a folder of real dumps, from which Real, Many and Dynamic are made."""

    def __init__(self, smfq: str, ibm: Path) -> None:
        self.smfq = smfq
        self.ibm = ibm
        self.makers: dict[str, Callable[[int, Path], None]] = {
            "Busy": lambda size, dump: self.sample(dump, "--size", size),
            "Real": lambda size, dump: repeat(self.tasks_of("mq10-mixed"), size, dump),
            "Sparse": lambda size, dump: self.sample(
                dump, "--size", size, "--days", max(2, size // SPARSE_DAY)
            ),
            "Many": lambda size, dump: self.many(size, in_turn(MANY_QUEUES), dump),
            "Dynamic": lambda size, dump: self.many(size, dynamic, dump),
            "Estate": lambda size, dump: self.estate(Estate(max(2, size // ESTATE_HOUR)), dump),
        }

    def sample(self, dump: Path, *options: object) -> None:
        command = [self.smfq, "sample", "--quiet", "-o", dump, *options]
        subprocess.run([str(word) for word in command], check=True)

    def tasks_of(self, name: str) -> list[Task]:
        return tasks_in(self.ibm / f"{name}.smf")

    def many(self, size: int, naming: Naming, dump: Path) -> None:
        both = self.tasks_of("mq8-channels") + self.tasks_of("mq8-accounting")
        tasks = [task for task in both if task.queues]
        restamp(tasks, size * len(tasks) // sum(len(task.record) for task in tasks), naming, dump)

    def clients(self, count: int, dump: Path) -> None:
        """Many, on one queue. Each task is another client of one channel, and so an application."""
        self.many(count * QUEUE_TASK, in_turn(1), dump)
        tasks = [bytearray(record) for record in records.read(dump)]
        for n, task in enumerate(tasks):
            at = records.sections(task, records.WTID).start
            address = f"10.{n >> 16}.{n >> 8 & 255}.{n & 255}"
            names = ebcdic("APP.SVRCONN", 20) + ebcdic(address, 48)
            task[at + CHANNEL_NAME : at + CHANNEL_NAME + len(names)] = names
            task[at + CONNECTION_TYPE : at + CONNECTION_TYPE + 4] = CHANNEL_INITIATOR.to_bytes(
                4, "big"
            )
        dump.write_bytes(b"".join(tasks))

    def in_files(self, count: int, folder: Path) -> None:
        """Many, in so many small files."""
        folder.mkdir()
        whole = folder / "whole"
        self.many(count * SMALL_FILE, in_turn(MANY_QUEUES), whole)
        tasks = list(records.read(whole))
        whole.unlink()
        for n in range(count):
            part = tasks[n * len(tasks) // count : (n + 1) * len(tasks) // count]
            (folder / f"{n:05}.smf").write_bytes(b"".join(part))

    def estate(self, estate: Estate, dump: Path) -> None:
        days = estate.hours // 24 + 1  # The smallest sample has one member, and hourly intervals.
        self.sample(dump, "--scenario", "healthy", "--size", "1M", "--days", days)
        of_mq = [record for record in records.read(dump) if record[5] in (115, 116)]
        hours = itertools.groupby(of_mq, lambda record: records.written(record).hour)
        with dump.open("wb") as file:
            for _, hour in itertools.islice(hours, estate.hours):
                for record, number in itertools.product(hour, range(estate.qmgrs)):
                    file.writelines(as_member(record, number, estate))

    def troubled(self, queues: int, dump: Path) -> None:
        """So many queues, each read as wastefully as the sample's PAY.REPLY at its worst."""
        self.sample(dump, "--size", "1M")
        name = ebcdic("PAY.REPLY", 48)
        readers = [
            task
            for task in tasks_in(dump)
            if any(task.record.startswith(name, at + BASE_NAME) for at in task.queues)
        ]
        worst = readers[-len(readers) // 4]
        restamp([worst], queues // len(worst.queues), in_turn(queues), dump)


def write(maker: Callable[[int, Path], None], size: int, dump: Path) -> Path:
    """In a process of its own, since a command's peak memory starts from that of this one."""
    process = multiprocessing.get_context("fork").Process(target=maker, args=(size, dump))
    process.start()
    process.join()
    if process.exitcode:
        raise SystemExit(f"could not make {dump}")
    return dump
