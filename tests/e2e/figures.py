"""Comparing the rows of a report with figures that a test has worked out."""

import pytest

EVERYWHERE = ["period", "qsg", "qmgr", "complete_pct"]


def near(figures):
    """Reports round to two places or more."""
    return {
        name: pytest.approx(value, abs=0.00501) if isinstance(value, float) else value
        for name, value in figures.items()
    }


def assert_row(row, **figures):
    """The figures are all of the row, apart from the columns that many reports have."""
    assert set(row) - set(EVERYWHERE) <= set(figures), "a column is not checked"
    assert_has(row, **figures)


def assert_has(row, **figures):
    for name, value in near(figures).items():
        assert row[name] == value, f"{name} is {row[name]!r}, not {value!r}"


def cut(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]
