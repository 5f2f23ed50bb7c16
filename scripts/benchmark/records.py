"""Reading SMF records, and changing their times, names and sections."""

import struct
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Iterator

RDW = 4
TRIPLETS = 28
LARGEST_RECORD = 32756
PRODUCT, WTID, WTAS, WQ = range(4)  # The triplets of a task record.
CLOCK_UNITS_PER_HUNDREDTH = 4096 * 10_000
HUNDREDTH = timedelta(milliseconds=10)

# Offsets of the clocks in each section. That at 8 of a WTAS and at 16 of a WQ opens the correlator.
TASK_CLOCKS = {PRODUCT: (16,), WTAS: (8, 664, 672), WQ: (16, 128, 136)}


def read(dump: Path) -> Iterator[bytes]:
    """The records of an RDW dump, each joined from its segments behind one RDW."""
    data, pieces, at = dump.read_bytes(), b"", 0
    while at < len(data):
        size, segment = struct.unpack_from(">HB", data, at)
        pieces += data[at + RDW : at + size]
        at += size
        if segment in (0, 2):
            yield struct.pack(">HH", len(pieces) + RDW, 0) + pieces
            pieces = b""


def kind(record: bytes) -> tuple[int, int]:
    return record[5], int.from_bytes(record[22:24], "big")


def written(record: bytes) -> datetime:
    digits = record[10:14].hex()
    day = datetime(1900 + int(digits[:4]), 1, 1) + timedelta(days=int(digits[4:7]) - 1)
    return day + int.from_bytes(record[6:10], "big") * HUNDREDTH


def sections(record: bytes, triplet: int) -> range:
    """Where each section of a triplet starts. The triplets end where the first section starts."""
    starts = (struct.unpack_from(">I", record, TRIPLETS + 8 * n)[0] for n in range(triplet))
    if any(0 < start <= TRIPLETS + 8 * triplet for start in starts):
        return range(0)
    start, length, count = struct.unpack_from(">IHH", record, TRIPLETS + 8 * triplet)
    return range(start, start + length * count, length or 1)


def ebcdic(name: str, width: int) -> bytes:
    return name.ljust(width).encode("cp500")


class Task:
    """A task record that can be written again as another task at another time."""

    def __init__(self, record: bytes) -> None:
        self.record = record
        self.written = written(record)
        self.queues = sections(record, WQ)
        places = (
            start + offset
            for triplet, offsets in TASK_CLOCKS.items()
            for start in sections(record, triplet)
            for offset in offsets
        )
        clocks = ((at, int.from_bytes(record[at : at + 8], "big")) for at in places)
        self.clocks = [(at, clock) for at, clock in clocks if clock]

    def at(self, day: date, hundredths: int) -> bytearray:
        """Every clock moves with the header, and so the correlator is new too."""
        record = bytearray(self.record)
        stamp = f"{hundredths:08x}{day.year - 1900:04}{day.timetuple().tm_yday:03}F"
        record[6:14] = bytes.fromhex(stamp)
        shift = (datetime(day.year, day.month, day.day) - self.written) // HUNDREDTH + hundredths
        for at, clock in self.clocks:
            struct.pack_into(">Q", record, at, clock + shift * CLOCK_UNITS_PER_HUNDREDTH)
        return record


def with_sections(record: bytes, bodies: list[bytes]) -> Iterator[bytes]:
    """As many copies of a record of one table as it takes to hold these sections instead."""
    old = sections(record, 1)
    product = sections(record, PRODUCT).start
    room = (LARGEST_RECORD - len(record) + len(old) * old.step) // old.step
    for first in range(0, len(bodies), room):
        held = bodies[first : first + room]
        made = bytearray(record[: old.start] + b"".join(held) + record[old.stop :])
        struct.pack_into(">H", made, 0, len(made))
        struct.pack_into(">H", made, TRIPLETS + 14, len(held))
        if product > old.start:
            struct.pack_into(">I", made, TRIPLETS, product + len(made) - len(record))
        yield bytes(made)
