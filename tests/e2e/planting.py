"""A synthetic, noisy site on two days, with changes planted in the second.

Queues differ widely in size and cost. Their work follows the time of day, and varies by chance from
hour to hour, from day to day, and for the site as a whole. Some work only in bursts.
"""

import math
import random
from dataclasses import dataclass
from datetime import datetime

from records import batch
from timeline import work

DAYS = ("2025-06-10", "2025-06-11")
WINDOWS = ("--baseline", DAYS[0], "--current", DAYS[1])
HOURS = range(8, 16)
FIRST_LAYOUT = 776  # A short WQ section, which keeps the dumps small.


@dataclass(frozen=True)
class Change:
    dimension: str
    name: str
    of: str  # "volume" or "cost"
    factor: float


@dataclass(frozen=True)
class Use:
    qmgr: str
    application: str
    queue: str
    verb: str
    messages: float
    cost_us: float
    is_bursty: bool


def make_uses(chance: random.Random, queue_count: int) -> list[Use]:
    """Each queue has a producer, and some have a consumer. An application uses about five."""
    uses = []
    for number in range(queue_count):
        size, is_bursty = chance.lognormvariate(8, 1), chance.random() < 0.05
        for verb in ("PUT", "GET")[: 1 + (chance.random() < 0.3)]:
            job = chance.randrange(queue_count // 8) * 2 + number % 2
            place = (f"MQ0{number % 2 + 1}", f"JOB{job:03}", f"Q.{number:03}")
            uses.append(Use(*place, verb, size, chance.uniform(20, 60), is_bursty))
    return uses


def choose_changes(chance: random.Random, uses: list[Use], count: int) -> list[Change]:
    """Of steady queues or applications of any size, which have no work in common."""
    changes: list[Change] = []
    taken = {use for use in uses if use.is_bursty}
    while len(changes) < count:
        dimension = chance.choice(("queue", "queue", "application"))
        name = getattr(chance.choice(uses), dimension)
        own = {use for use in uses if getattr(use, dimension) == name}
        if not own & taken:
            taken |= own
            factor = chance.uniform(1.8, 4) ** chance.choice((1, 1, 1, -1))
            changes.append(Change(dimension, name, chance.choice(("volume", "cost")), factor))
    return changes


def describe(chance: random.Random, uses: list[Use], changes: list[Change]) -> list[str]:
    found = []
    for day in DAYS:
        drift = {use.queue: chance.lognormvariate(0, 0.05) for use in uses}
        for hour in HOURS:
            load = (1 + 0.5 * math.sin(hour / 2)) * chance.lognormvariate(0, 0.03)
            luck = {use.queue: chance.lognormvariate(0, 0.15) for use in uses}
            tasks: dict[tuple[str, str], list[dict[str, object]]] = {}
            for use in uses:
                if use.is_bursty and chance.random() < 0.6:
                    continue
                factors = {"volume": load * drift[use.queue] * luck[use.queue], "cost": 1.0}
                for change in changes if day == DAYS[1] else ():
                    if getattr(use, change.dimension) == change.name:
                        factors[change.of] *= change.factor
                count = round(use.messages * factors["volume"])
                cost = use.cost_us * factors["cost"] * chance.lognormvariate(0, 0.05)
                tasks.setdefault((use.qmgr, use.application), []).append(
                    {
                        "length": FIRST_LAYOUT,
                        "BASE_NAME": use.queue,
                        f"{use.verb}_COUNT": count,
                        f"TOTAL_VALID_{use.verb}S": count,
                        f"{use.verb}_CT_US": round(count * cost),
                    }
                )
            start = datetime.fromisoformat(f"{day} {hour:02}:00")
            for (qmgr, job), queues in tasks.items():
                found.append(work(start, 3600, queues, batch(job), qmgr=qmgr, qsg=""))
    return found


def plant(seed: int, count: int, queue_count: int = 500) -> tuple[list[Change], list[str]]:
    """So many changes, and the site's records."""
    chance = random.Random(seed)
    uses = make_uses(chance, queue_count)
    changes = choose_changes(chance, uses, count)
    return changes, describe(chance, uses, changes)


def they_lead(changes: list[Change], rows: list[dict[str, object]]) -> bool:
    """Whether the first causes of an answer are these changes, and each is named as a whole."""
    leading = {
        (row["dimension"], row["name"])
        for row in rows
        if int(str(row["cause"])) <= len(changes) and not is_narrowed(row, rows)
    }
    return all((change.dimension, change.name) in leading for change in changes)


def is_narrowed(row: dict[str, object], rows: list[dict[str, object]]) -> bool:
    return row["change"] != next(at for at in rows if at["cause"] == row["cause"])["change"]
