"""Fail if a folder has too many C files, or if files depend on each other in a circle.

Usage: structure.py BUILD_FOLDER C_FILE...

x.c and x.h count as one. It depends on the headers that it includes and, as the objects in the
build folder show, on the files that define the functions that it calls. A list of commands,
writers or tables is data, and may name files that use the list.
"""

import graphlib
import json
import re
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

MOST_FILES = 16
UNLIMITED = ("parsers/sections", "tests")


def crowded_folders(files: list[Path]) -> list[str]:
    counts = Counter(file.parent for file in files if file.suffix == ".c")
    return [
        f"{folder} has {count} C files, and {MOST_FILES} is the most; split it by purpose"
        for folder, count in sorted(counts.items())
        if count > MOST_FILES and not any(map(folder.is_relative_to, UNLIMITED))
    ]


def module(file: Path) -> str:
    return file.with_suffix("").as_posix()


def symbols(object_file: Path, kind: str) -> list[str]:
    """Those of one of nm's kinds: T is a function that it defines, and U anything that it uses."""
    listing = subprocess.check_output(["nm", "-P", object_file], text=True)
    return re.findall(rf"^(\S+) {kind} ", listing, re.M)


def includes(files: list[Path]) -> dict[str, set[str]]:
    needs: dict[str, set[str]] = defaultdict(set)
    for file in files:
        headers = re.findall(r'^#include "(.*)"', file.read_text(encoding="utf-8"), re.M)
        needs[module(file)] |= {module(Path(header)) for header in headers}
    with_code = {module(file) for file in files if file.suffix == ".c"}
    # A header with no C file beside it belongs to the file of its name that includes it.
    for owner in with_code:
        reached = needs[owner].union(*(needs[header] for header in set(needs[owner])))
        for header in reached - with_code:
            if Path(header).name == Path(owner).name:
                for name in with_code:
                    if Path(name).parent == Path(owner).parent and header in needs[name]:
                        needs[name].add(owner)
    # Such a header only declares, so it passes on what it includes.
    for name in with_code:
        passed: set[str] = set()
        while bare := needs[name] - with_code - passed:
            passed |= bare
            needs[name].update(*(needs[header] for header in bare))
        needs[name] -= passed
    return needs


def dependencies(build: Path, files: list[Path]) -> dict[str, set[str]]:
    needs = includes(files)
    names = {file.resolve(): module(file) for file in files}
    objects = {
        names[source]: build / entry["output"]
        for entry in json.loads((build / "compile_commands.json").read_text())
        if (source := (build / entry["file"]).resolve()) in names
    }
    homes = {symbol: name for name, file in objects.items() for symbol in symbols(file, "T")}
    for name, file in objects.items():
        needs[name] |= {homes[used] for used in symbols(file, "U") if used in homes}
    return {name: needed - {name} for name, needed in needs.items()}


def circles(needs: dict[str, set[str]]) -> list[str]:
    found: list[str] = []
    while True:
        try:
            graphlib.TopologicalSorter(needs).prepare()
            return found
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
            found.append("these depend on each other in a circle: " + " -> ".join(circle))
            needs[circle[0]].remove(circle[1])


def main() -> None:
    build, *files = map(Path, sys.argv[1:])
    faults = crowded_folders(files) + circles(dependencies(build, files))
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
