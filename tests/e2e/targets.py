"""Which build the tests run, and the tests that cannot run on a build made by scripts/cross."""

import os
import signal
import subprocess
from fnmatch import fnmatchcase

import pytest
from records import BUILD, ROOT

TARGET = os.environ.get("SMFQ_TARGET")  # windows, s390x or static; None for this machine's own.
TESTED_PROGRAM = os.environ.get("TESTED_PROGRAM")  # Which the launchers run.
PROGRAM = ROOT / "tests" / "launchers" / TARGET / "smfq" if TARGET else BUILD / "smfq"

CONTROL_C_EXIT = 0xC000013A & 0xFF  # Linux keeps the low byte of Windows's exit code.

EVERY = ("windows", "s390x", "static")
WINDOWS = ("windows",)

# Targets, the reason, and patterns for the tests' files or names.
SKIPPED = [
    (EVERY, "these test `meson install` or the suite", "test_install.py", "test_time_limit.py"),
    (
        ("s390x",),
        "the test writes meanwhile, and the index of SQLite's log has only one byte order",
        "test_every_sheet_of_a_workbook_comes_from_the_same_data",
        "test_waiting_for_a_writer_is_bounded*",
        "test_a_load_that_waits_can_be_stopped",
    ),
    (
        WINDOWS,
        "it has no SIGTERM or SIGHUP",
        "test_no_part_file_is_left*-15]",
        "test_a_load_that_is_stopped_*[[]15]",
        "test_an_interrupted_run_leaves_no_file",
    ),
    (
        WINDOWS,
        "a limit on the size of files stands in for a full disk, and ends Wine",
        "test_a_full_disk_*",
        "test_a_full_temporary_folder_*",
        "test_a_failed_write_leaves_*",
        "test_a_load_fails_whole_if_the_log_fits_*",
    ),
    (
        WINDOWS,
        "they need Unix's links, devices, file names, modes or TMPDIR",
        "test_7z_names_a_temporary_folder_*",
        "test_only_its_owner_can_read_the_map",
        "test_a_binary_named_mqsmfcsv_*",
        "test_a_missing_temporary_folder_*",
        "test_any_name_can_be_read_*",
        "test_no_part_file_is_left[[]convert*",
        "test_replacing_a_file_keeps_its_link_*",
    ),
    (
        WINDOWS,
        "their mailers are Unix's programs, or they look for its paths and links",
        "test_nightly_job.py",
        "test_nightly_powershell.py",
        "test_a_mail_that_*",
        "test_a_mailer_that_stays_behind_*",
        "test_a_run_that_is_killed_again_*",
        "test_the_mail_leads_with_*",
        "test_dumps_and_pages_are_cleared_*",
    ),
    (WINDOWS, "Wine cannot cancel a write to a Unix pipe", "test_an_interrupted_reader_*"),
    (
        WINDOWS,
        "Wine's console adds escape sequences of its own",
        "test_a_terminal_gets_a_table*",
        "test_each_command_that_is_shown_*",
    ),
    (
        WINDOWS,
        "they set the time zone in Unix's way",
        "test_the_clock_is_local",
        "test_the_same_as_mqsmfcsv_itself[[][!-]*",
        "test_the_same_as_mqsmfcsv_itself[[]-[!g]*",
    ),
    (
        WINDOWS if os.geteuid() == 0 else (),
        "Wine's server opens the files, and keeps root's rights",
        "test_a_reader_with_no_write_access_stops_*",
        "test_such_a_reader_*",
        "test_reports_work_on_a_read_only_*",
        "test_one_that_cannot_be_written_*",
    ),
    (
        WINDOWS,
        "Wine gives other causes than Windows for a denied access",
        "test_a_reader_with_no_write_access_after_*True]",
        "test_a_folder_that_is_empty_or_unreadable_*",
    ),
]


class Process(subprocess.Popen):
    """Gives the exit code of an interrupted program in the same way on every target."""

    def wait(self, timeout=None):
        if super().wait(timeout) == CONTROL_C_EXIT and TARGET == "windows":
            self.returncode = -signal.SIGINT
        return self.returncode


def pytest_collection_modifyitems(items):
    for item in items:
        for targets, reason, *patterns in SKIPPED:
            names = (item.path.name, item.name)
            if TARGET in targets and any(fnmatchcase(n, p) for n in names for p in patterns):
                item.add_marker(pytest.mark.skip(reason=f"{TARGET}: {reason}"))
