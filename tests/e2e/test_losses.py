"""Altered, empty and zeroed input never passes for a whole dump, and no altered record is kept."""

import bz2
import gzip
import lzma
import random
import subprocess
import zipfile
import zlib

import forms
import pytest
import records

pytestmark = pytest.mark.usefixtures("tables_made")

COUNT = 9


@pytest.fixture(scope="module")
def tasks():
    """Job JOBn has 1000 + n gets."""
    built = records.dump(
        *(
            records.task(
                f"2025-03-04 10:00:{n:02}",
                [{"GET_COUNT": 1000 + n}],
                records.batch(f"JOB{n}"),
                qsg="QSG1",
            )
            for n in range(COUNT)
        )
    )
    return [body for body in records.split(built) if body[1] == 116]


@pytest.fixture(scope="module")
def parts(tasks):
    return [records.join(tasks[at : at + 3]) for at in range(0, COUNT, 3)]


def jobs(smfq):
    return sorted(gets - 1000 for (gets,) in smfq.sql("SELECT GET_COUNT FROM WQ"))


def zstd(data):
    return subprocess.run(["zstd", "-q"], input=data, capture_output=True, check=True).stdout


def altered(stored):
    """One bit of job 4's gets, in a container that holds its bytes as they are."""
    assert stored.count((1004).to_bytes(4, "big")) == 1
    return stored.replace((1004).to_bytes(4, "big"), (1004 + 2**30).to_bytes(4, "big"))


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :]


def bad_gzip(data):
    return altered(gzip.compress(data, 0))


def stored_zip(members):
    return forms.zip_file(members, zipfile.ZIP_STORED)


SPOILED = {
    "gzip": bad_gzip,
    "tar.gz": lambda data: bad_gzip(forms.tar_file({"a.smf": data})),
    "zlib": lambda data: altered(zlib.compress(data, 0)),
    "zip": lambda data: altered(stored_zip({"a.smf": data})),
    "7z": lambda data: altered(forms.seven_zip(data)),
    "xz": lambda data: flipped(lzma.compress(data), -30),
    "bzip2": lambda data: flipped(bz2.compress(data), 11),
    "zstd": lambda data: flipped(zstd(data), -2),
    "gzip in a good gzip": lambda data: gzip.compress(bad_gzip(data)),
    "zip in a gzip": lambda data: bad_gzip(stored_zip({"a.smf": data})),
}


@pytest.mark.parametrize("kind", SPOILED)
def test_nothing_is_stored_from_a_spoiled_member_and_a_good_copy_mends_it(smfq, tasks, kind):
    # Longer than any library's buffer, so that records are given before the checksum is met.
    data = records.join(tasks + [forms.header(30, 1) + bytes(30000)] * 40)
    told = smfq.run("load", smfq.write("bad", SPOILED[kind](data)), code=3).stderr
    assert "nothing that was packed with it is kept" in told
    assert jobs(smfq) == []
    smfq.run("load", "-", stdin=data)
    assert jobs(smfq) == list(range(COUNT))


def joined(pack, spoil):
    return lambda a, b, c: pack(a) + spoil(b) + pack(c)


AMONG_GOOD_ONES = {
    "gzip": joined(gzip.compress, bad_gzip),
    "tar.gz": joined(lambda data: gzip.compress(forms.tar_file({"a": data})), SPOILED["tar.gz"]),
    "xz": joined(lzma.compress, SPOILED["xz"]),
    "bzip2": joined(bz2.compress, SPOILED["bzip2"]),
    "zstd": joined(zstd, SPOILED["zstd"]),
    "zip": lambda a, b, c: altered(stored_zip({"a": a, "b": b, "c": c})),
    "tar of gzips": lambda a, b, c: forms.tar_file(
        {"a": a, "b.gz": bad_gzip(b), "c.gz": gzip.compress(c)}
    ),
}


@pytest.mark.parametrize("kind", AMONG_GOOD_ONES)
def test_the_members_around_a_spoiled_one_are_kept_even_from_a_pipe(smfq, parts, kind):
    smfq.run("load", "-", stdin=AMONG_GOOD_ONES[kind](*parts), code=3)
    assert jobs(smfq) == [0, 1, 2, 6, 7, 8]


def test_the_pieces_of_a_split_file_are_read_again(smfq, parts):
    data = AMONG_GOOD_ONES["gzip"](*parts)
    pieces = [smfq.write(f"w.{n}", piece) for n, piece in enumerate(forms.chunks(data, 5000))]
    smfq.run("load", "--join", *pieces, code=3)
    assert jobs(smfq) == [0, 1, 2, 6, 7, 8]


@pytest.mark.parametrize("command", ["unload", "anonymise"])
def test_a_spoiled_record_is_not_written_to_a_dump(smfq, parts, command):
    smfq.run(command, smfq.write("bad", AMONG_GOOD_ONES["zip"](*parts)), "-o", "out", code=3)
    smfq.run("load", "out")
    assert jobs(smfq) == [0, 1, 2, 6, 7, 8]


def test_a_spoiled_record_is_not_converted(smfq, parts):
    options = ["convert", "-f", "jsoncompact", "-o", "-"]
    expected = smfq.run(*options, stdin=parts[0] + parts[2]).stdout
    assert "JOB8" in expected
    assert smfq.run(*options, stdin=AMONG_GOOD_ONES["gzip"](*parts), code=3).stdout == expected


@pytest.mark.parametrize(
    "pack",
    [gzip.compress, lzma.compress, bz2.compress, zstd, lambda data: forms.zip_file({"a": data})],
)
def test_no_flipped_bit_alters_a_record(smfq, tasks, parts, pack):
    data = pack(parts[0] + parts[1]) + pack(parts[2])
    chance = random.Random(26)
    for at in chance.sample(range(len(data)), 40):
        copy = data[:at] + bytes([data[at] ^ 1 << chance.randrange(8)]) + data[at + 1 :]
        with smfq.start("unload", smfq.write("bad", copy), "-o", "-", **PIPES) as process:
            assert set(records.split(process.communicate()[0])) <= set(tasks), at


PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}


def test_markers_and_notes_in_an_archive_are_passed_over(smfq, parts):
    members = {"a.smf": parts[0], "a.smf.done": b"", "a.smf.md5": b"0f", "__MACOSX/._a.smf": b"x"}
    smfq.run("load", "-", stdin=forms.zip_file(members))
    assert jobs(smfq) == [0, 1, 2]


@pytest.mark.parametrize(
    "name, content",
    [
        ("b.smf.gz", b""),
        ("b.smf.gz", gzip.compress(b"")),
        ("b.zip", b""),
        ("b.smf.zip", forms.zip_file({})),
        ("b", bytes(9000)),
    ],
)
def test_a_file_in_a_folder_that_should_be_a_dump_fails(smfq, parts, name, content):
    (smfq.folder / "in").mkdir()
    smfq.write("in/a.smf", parts[0])
    smfq.write(f"in/{name}", content)
    assert f"{name}: " in smfq.run("load", "in", code=1).stderr
    assert jobs(smfq) == [0, 1, 2]


def test_joined_and_padded_tars_are_whole(smfq, parts):
    smfq.run("load", "-", stdin=b"".join(forms.tar_file({"a": part}) for part in parts) + b" " * 70)
    assert jobs(smfq) == list(range(COUNT))


def reasons(smfq, data):
    smfq.run("load", "-", stdin=data, code=3)
    return [reason for (reason,) in smfq.sql("SELECT REASON FROM problems")]


@pytest.mark.parametrize("name", ["rdw", "bdw", "none", "record", "digits"])
@pytest.mark.parametrize("size", [5001, 41_000])
def test_zeros_in_place_of_a_trailer_are_damage(smfq, tasks, name, size):
    data = forms.FRAMINGS[name]([forms.DUMP_HEADER, *tasks]) + bytes(size)
    assert reasons(smfq, data) == ["the bytes are zeroed"]
    assert jobs(smfq) == list(range(COUNT))


@pytest.mark.parametrize("name", forms.FRAMINGS)
@pytest.mark.parametrize("header", [[], [forms.DUMP_HEADER]])
def test_a_long_run_of_zeros_between_records_is_damage(smfq, tasks, name, header):
    frame = forms.FRAMINGS[name]
    assert len(reasons(smfq, frame(tasks[:4]) + bytes(20_001) + frame(header + tasks[4:]))) == 1
    assert jobs(smfq) == list(range(COUNT))


def test_real_padding_is_no_damage(smfq, tasks):
    whole = records.join([forms.DUMP_HEADER, *tasks, forms.DUMP_TRAILER])
    open_ended = records.join([forms.DUMP_HEADER, *tasks])
    smfq.run("load", "-", stdin=whole + bytes(9000) + whole + bytes(60_000))
    for record_size in (80, 1024, 27998):
        smfq.run("load", "-", stdin=open_ended + bytes(-len(open_ended) % record_size))


@pytest.mark.parametrize(
    "frame",
    [
        lambda bodies: forms.ftp_record(bodies, end=b"\xff\x01"),
        lambda bodies: forms.ftp_block(bodies, last=0x80),
    ],
)
def test_an_ftp_stream_without_its_end_mark_is_damage(smfq, tasks, frame):
    assert reasons(smfq, frame(tasks)) == [
        "cut short: FTP's mark for the end of the file is missing"
    ]
    assert jobs(smfq) == list(range(COUNT))


@pytest.mark.parametrize("pack", [forms.zip_file, forms.tar_file])
@pytest.mark.parametrize(
    "name, content", [("b.smf", b""), ("b.SMF.gz", b""), ("b.smf", b"Hello"), ("b", bytes(9000))]
)
def test_a_member_that_should_be_a_dump_fails_the_command(smfq, parts, pack, name, content):
    week = smfq.write("week", pack({"a.smf": parts[0], name: content, "c.smf": parts[2]})).name
    for command in (["unload", week, "-o", "out"], ["convert", week], ["load", week]):
        assert f"week!{name}: " in smfq.run(*command, code=1).stderr
    assert jobs(smfq) == [0, 1, 2, 6, 7, 8]


@pytest.mark.parametrize("lost, kept", [("b", [0, 1, 2, 6, 7, 8]), ("c", [0, 1, 2, 3, 4, 5])])
def test_a_tar_member_that_is_zeroed_with_its_header_fails(smfq, parts, lost, kept):
    data = forms.tar_file(dict(zip("abc", parts)))
    start, size = data.index(lost.encode() + bytes(99)), 512 + len(parts[1])
    told = smfq.run("load", "-", stdin=data[:start] + bytes(size) + data[start + size :], code=1)
    assert "nothing but zeros" in told.stderr and jobs(smfq) == kept
