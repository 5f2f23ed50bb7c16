"""Runs the check over many queue managers at once, each of which is one trial."""

import csv
import io
from dataclasses import dataclass, field

from .faults import FAULTS
from .site import SHAPES, Site, records_of


@dataclass
class Trial:
    shape: str
    measure: tuple = None  # Where the fault is; None for a healthy queue manager.
    findings: list = field(default_factory=list)

    @property
    def is_found(self):
        """The first finding, under which any others are listed, has to be on the right object."""
        return bool(self.findings) and self.findings[0]["object"] == FAULTS[self.measure][0]

    @property
    def warnings(self):
        return [row for row in self.findings if row["severity"] != "note"]

    def records(self, qmgr, dice):
        """A fault lasts for three to six intervals."""
        site = Site(SHAPES[self.shape], dice)
        length = dice.randint(3, 6)
        start, harm = dice.randint(1, site.count - length), dice.random()
        for step in range(site.count):
            parts = site.sections(step)
            if self.measure and start <= step < start + length:
                FAULTS[self.measure][1](parts, harm)
            yield records_of(parts, step, site.secs, qmgr)


def run(smfq, trials, dice):
    """Trials have to be of equal length, or the shorter ones would seem to have fallen silent."""
    named = {f"Q{number:03}": trial for number, trial in enumerate(trials)}
    smfq.load(*(text for qmgr, trial in named.items() for text in trial.records(qmgr, dice)))
    with smfq.start("check", stdout=-1, stderr=-1) as process:
        out, err = process.communicate()
    assert process.returncode in (0, 4), err
    for row in csv.DictReader(io.StringIO(out.decode())):
        if row["severity"] != "not checked":
            named[row["qmgr"]].findings.append(row)
    return trials
