"""Measure the check: planted faults that it finds, and false warnings on healthy sites."""

import argparse
import random
import tempfile
from pathlib import Path

from conftest import Smfq

from .faults import FAULTS
from .site import SHAPES
from .trials import Trial, run

parser = argparse.ArgumentParser(prog="measure-check", description=__doc__)
parser.add_argument("--rounds", type=int, default=5, help="faults in each measure")
parser.add_argument("--healthy", type=int, default=20, help="queue managers of each shape")
parser.add_argument("--seed", type=int, default=1)
options = parser.parse_args()
dice = random.Random(options.seed)


def checked(trials):
    with tempfile.TemporaryDirectory() as folder:
        return run(Smfq(Path(folder)), trials, dice) if trials else []


faulty = []
for _ in range(options.rounds):
    faulty += checked([Trial("online", measure) for measure in FAULTS])
for trial in faulty:
    if not trial.is_found:
        print("missed:", *trial.measure, [(row["rule"], row["object"]) for row in trial.findings])
found = sum(trial.is_found for trial in faulty)
alone = sum(sum(not row["cause"] for row in trial.findings) == 1 for trial in faulty)
print(f"found: {found} of {len(faulty)} faults in {len(FAULTS)} measures; {alone} as one finding")

for shape in SHAPES:
    trials = checked([Trial(shape) for _ in range(options.healthy)])
    false = [row for trial in trials for row in trial.warnings]
    print(f"false warnings, {shape}: {len(false)} on {len(trials)} queue managers")
    for row in false:
        print("  ", row["rule"], row["object"], row["evidence"])
