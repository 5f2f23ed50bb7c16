"""What a load keeps and reports after damage. tests/unit/damage_test.c tries many offsets."""

import base64
import bz2
import gzip
import io
import lzma
import random
import struct
import zipfile
import zlib

import forms
import pytest
import records

pytestmark = pytest.mark.usefixtures("tables_made")

COUNT = 12


@pytest.fixture(scope="module")
def tasks():
    """Task records of one size, for the jobs JOB0 to JOB11."""
    built = records.dump(
        *(
            records.task(f"2025-03-04 10:00:{n:02}", [{}], records.batch(f"JOB{n}"), qsg="QSG1")
            for n in range(COUNT)
        )
    )
    return [body for body in records.split(built) if body[1] == 116]


def load(smfq, data):
    """The numbers of the jobs that were kept, and the problems."""
    smfq.run("load", smfq.write("dump", data).name, code=3)
    jobs = sorted(int(name[3:]) for (name,) in smfq.sql("SELECT CONNECTION_NAME FROM WTID"))
    return jobs, smfq.sql("SELECT BYTE_OFFSET, BYTE_LENGTH, REASON FROM problems")


def all_but(*lost):
    return [n for n in range(COUNT) if n not in lost]


def zeroed(data, start, end):
    return data[:start] + bytes(end - start) + data[end:]


def thirds(tasks):
    return {name: records.join(tasks[n::3]) for n, name in enumerate("abc")}


def test_a_cut_file(smfq, tasks):
    size = len(tasks[0]) + 4
    reason = f"cut short: a record needs {size} bytes, but only {size - 100} remain"
    assert load(smfq, records.join(tasks)[:-100]) == (
        all_but(11),
        [(11 * size, size - 100, reason)],
    )


def test_a_block_that_is_cut_between_records(smfq, tasks):
    data = forms.extended_bdw(tasks)[: -len(tasks[0]) - 4]
    reason = "cut short: the last block is unfinished"
    assert load(smfq, data) == (all_but(11), [(len(data), 0, reason)])


def test_zeros_from_a_boundary_spare_the_record_before(smfq, tasks):
    size = len(tasks[0]) + 4
    data = zeroed(records.join(tasks), 3 * size, 4 * size + 50)
    assert load(smfq, data) == (all_but(3, 4), [(3 * size, 2 * size, "the bytes are zeroed")])


def test_zeros_over_a_tail_and_the_next_header_are_one_problem(smfq, tasks):
    size = len(tasks[0]) + 4
    jobs, problems = load(smfq, zeroed(records.join(tasks), 3 * size - 4, 3 * size + 30))
    assert jobs == all_but(2, 3)
    assert [problem[:2] for problem in problems] == [(2 * size, 2 * size)]


def test_zeros_over_the_interval_length_yield_no_row(smfq, tasks):
    built = records.split(records.dump(records.interval("2025-03-04 10:00", QPST={})))
    pools = records.join(body for body in built if body[1] == 115)
    jobs, problems = load(smfq, pools[:-3] + bytes(100) + records.join(tasks))
    assert jobs == all_but() and smfq.sql("SELECT * FROM QPST") == []
    assert problems == [(0, len(pools) + 97, "a record ends in zeroed bytes")]


def test_a_zeroed_subtype_is_damage_rather_than_an_unknown_one(smfq, tasks):
    pools = records.dump(records.interval("2025-03-04 10:00", QPST={}))
    jobs, problems = load(smfq, zeroed(pools, 22, 60) + records.join(tasks))
    assert jobs == all_but()
    assert problems == [(0, len(pools), "a record is not sound: its subtype is zeroed")]


@pytest.mark.parametrize("name", ["rdw", "bdw", "none", "record", "ftp-block"])
def test_the_framing_is_found_after_a_long_damaged_start(smfq, tasks, name):
    jobs, problems = load(smfq, bytes(1_000_000) + forms.FRAMINGS[name](tasks))
    assert jobs == all_but()
    assert smfq.sql("SELECT FORM FROM dumps") == [(name,)]
    assert [problem[:2] for problem in problems] == [(0, 1_000_000)]


@pytest.mark.parametrize("name", ["rdw", "bdw", "record", "ftp-block", "ftp-record"])
def test_a_record_of_another_type_does_not_hide_a_damaged_one_after_it(smfq, tasks, name):
    bodies = [*tasks[:3], forms.other_record(30, 200), zeroed(tasks[3], 2, 10), *tasks[4:]]
    jobs, problems = load(smfq, forms.FRAMINGS[name](bodies))
    assert jobs == all_but(3) and len(problems) == 1


def test_an_unfinished_spanned_record(smfq, tasks):
    first_piece = struct.pack(">HBx", 1004, 1) + tasks[1][:1000]
    data = records.join(tasks[:1]) + first_piece + records.join(tasks[2:])
    reason = "a spanned record is unfinished"
    assert load(smfq, data) == (all_but(1), [(len(tasks[0]) + 4, 1004, reason)])


def test_pieces_of_two_records_are_not_joined_across_a_lost_block(smfq, tasks):
    blocks = forms.blocks(tasks, 8000)
    jobs, problems = load(smfq, b"".join(blocks[:1] + blocks[2:]))
    size = len(tasks[0])
    assert jobs == all_but(*range(8000 // size, 16000 // size + 1))
    assert len(problems) == 1


@pytest.mark.parametrize("pack", [forms.rdw, forms.bdw, forms.xmit, forms.micro_focus])
def test_a_cut_dump_with_another_appended(smfq, tasks, pack):
    first, second = pack(tasks[:6]), pack([forms.DUMP_HEADER, *tasks[6:]])
    jobs, problems = load(smfq, first[:-200] + second)
    assert jobs == all_but(5) and len(problems) == 1


def test_a_cut_gzip_keeps_every_whole_record(smfq, tasks):
    data = gzip.compress(records.join(tasks))[:-150]
    unpacked = len(zlib.decompressobj(31).decompress(data))
    whole, rest = divmod(unpacked, len(tasks[0]) + 4)
    reason = "the gzip data is cut short"
    assert load(smfq, data) == (list(range(whole)), [(unpacked - rest, rest, reason)])


def test_a_cut_gzip_with_another_appended(smfq, tasks):
    first, second = (gzip.compress(records.join(part)) for part in (tasks[:6], tasks[6:]))
    jobs, problems = load(smfq, first[:-20] + second)
    assert jobs == all_but(5) and len(problems) == 1


def test_bytes_after_a_gzip_are_damage(smfq, tasks):
    jobs, problems = load(smfq, gzip.compress(records.join(tasks[:6])) + records.join(tasks[6:]))
    assert jobs == list(range(6)) and problems[0][2] == "other bytes follow the gzip data"


@pytest.mark.parametrize(
    "pack",
    [
        lambda data: bz2.compress(data, 1),
        lzma.compress,
        forms.zstd,
        zlib.compress,
        base64.encodebytes,
        lambda data: forms.zip_file({"a": data}),
        lambda data: forms.tar_file({"a": data}),
        lambda data: forms.terse(records.split(data), "PACK"),
        lambda data: forms.xmit(records.split(data)),
        lambda data: forms.micro_focus(records.split(data)),
    ],
)
def test_a_cut_container_keeps_what_came_before(smfq, tasks, pack):
    padding = [forms.other_record(30, 30000, seed) for seed in range(12)]
    data = pack(records.join(tasks[:11] + padding + tasks[11:]))
    jobs, problems = load(smfq, data[:-40000])
    assert jobs == all_but(11) and len(problems) == 1


def test_zeros_do_not_pass_for_the_end_of_a_tersed_file(smfq, tasks):
    data = forms.terse(tasks[:11] + [forms.other_record(30, 9000)] + tasks[11:], "PACK")
    jobs, [(_, _, reason)] = load(smfq, zeroed(data, len(data) - 6000, len(data) - 5000))
    assert jobs == all_but(11) and "AMATERSE" in reason


def test_zeros_in_xmit_lose_only_the_records_touched(smfq, tasks):
    data = forms.xmit(tasks)
    at = data.index(tasks[4][:30])
    jobs, problems = load(smfq, zeroed(data, at - 20, at + 600))
    assert jobs == all_but(3, 4) and len(problems) == 1


def test_zeros_do_not_pass_for_the_end_of_a_tar(smfq, tasks):
    data = forms.tar_file(thirds(tasks))
    at = data.index(b"b" + bytes(99))
    jobs, problems = load(smfq, zeroed(data, at, at + 2048))
    assert jobs == all_but(1, 4, 7, 10) and len(problems) == 1


@pytest.mark.parametrize("member", [1, 2])
def test_a_zip_member_with_a_zeroed_header_is_missed(smfq, tasks, member):
    data = forms.zip_file(thirds(tasks))
    at = zipfile.ZipFile(io.BytesIO(data)).infolist()[member].header_offset
    jobs, [(_, _, reason)] = load(smfq, zeroed(data, at, at + 100))
    assert jobs == all_but(*range(member, COUNT, 3))
    assert reason == "the zip lists 3 files, but only 2 could be found"


def test_a_tar_that_is_cut_between_members(smfq, tasks):
    data = forms.tar_file(thirds(tasks))
    jobs, [(_, _, reason)] = load(smfq, data[: data.index(b"c" + bytes(99))])
    assert jobs == all_but(2, 5, 8, 11) and "cut short" in reason


@pytest.mark.parametrize(
    "name, pack", [("bzip2", bz2.compress), ("zip", lambda data: forms.zip_file({"a": data}))]
)
def test_padding_after_a_container_is_harmless_but_other_bytes_are_damage(smfq, tasks, name, pack):
    first, second = (pack(records.join(part)) for part in (tasks[:6], tasks[6:]))
    smfq.run("load", "-", stdin=first + bytes(700))
    jobs, [(_, _, reason)] = load(smfq, first + zeroed(second, 0, 20))
    assert jobs == list(range(6)) and reason == f"other bytes follow the {name} data"


def test_a_ruined_member_is_damage_beside_the_others(smfq, tasks):
    members = {"a.gz": gzip.compress(records.join(tasks[:1]))[:30], "b": records.join(tasks[1:])}
    jobs, problems = load(smfq, forms.zip_file(members, zipfile.ZIP_STORED))
    assert jobs == all_but(0) and problems[0][2] == "the gzip data is cut short"
    assert smfq.sql("SELECT NAME FROM problems JOIN dumps USING (DUMP_ID)") == [("dump!a.gz",)]


def test_random_bytes_between_records_lose_nothing(smfq, tasks):
    noise = random.Random(4).randbytes(500_000)
    jobs, problems = load(smfq, records.join(tasks[:5]) + noise + records.join(tasks[5:]))
    assert jobs == all_but()
    assert [problem[:2] for problem in problems] == [(5 * (len(tasks[0]) + 4), len(noise))]


@pytest.fixture(scope="module")
def pools():
    """MQ 9 records, whose last bytes are a number that nothing can check."""
    times = [f"2025-03-04 10:{n:02}" for n in range(40)]
    built = records.dump(
        *(records.interval(t, QPST={"BUFFERPOOL": n}) for n, t in enumerate(times))
    )
    return [body for body in records.split(built) if body[1] == 115]


def kept_pools(smfq, data):
    smfq.run("load", smfq.write("dump", data).name, code=3)
    assert smfq.sql("SELECT DISTINCT INTERVAL_US FROM QPST") == [(1_800_000_000,)]
    return [pool for (pool,) in smfq.sql("SELECT BUFFERPOOL FROM QPST")]


def test_a_record_that_runs_into_the_middle_of_another_yields_no_row(smfq, pools):
    size, data = len(pools[0]) + 4, records.join(pools)
    kept = kept_pools(smfq, data[: 5 * size - 6] + data[8 * size + 40 :])
    assert kept == [0, 1, 2, 3, *range(9, 40)]


def test_a_micro_focus_record_that_lost_its_end_yields_no_row(smfq, pools):
    data = forms.micro_focus(pools)
    kept = kept_pools(smfq, data[: data.index(pools[5]) - 10] + data[data.index(pools[8]) + 40 :])
    assert kept == [0, 1, 2, 3, *range(9, 40)]


def test_a_prefix_of_a_lost_wrapper_is_not_taken_for_data(smfq, pools):
    size, data = len(pools[0]) + 4, records.join(pools)
    cut = 30 * size - 3
    assert kept_pools(smfq, records.join([data[:cut], data[cut:]])[size // 2 : -size]) == [
        n for n in range(1, 39) if n != 29
    ]


def test_a_wrapper_is_found_again_after_damage(smfq, tasks):
    data = records.join(forms.chunks(records.join(tasks), 500))
    at = data.index(tasks[4][:30])
    jobs, problems = load(smfq, zeroed(data, at + 100, at + 1500))
    assert jobs == all_but(4) and len(problems) == 1


def test_a_wrapper_that_is_cut_between_records(smfq, tasks):
    data = records.join(forms.chunks(records.join(tasks), 3 * len(tasks[0]) + 12))
    jobs, [(_, length, reason)] = load(smfq, data[: -len(tasks[0]) - 4])
    assert (jobs, length, reason) == (all_but(11), 0, "cut short: the last block is unfinished")


def test_more_zeros_than_padding_are_damage(smfq, tasks):
    data = records.join(tasks)
    assert load(smfq, data + bytes(70_000)) == (
        all_but(),
        [(len(data), 70_000, "the bytes are zeroed")],
    )
