"""Dumps that were sent twice, padded, joined or split. tests/unit/stack_test.c tries many more."""

import base64
import gzip
import json

import forms
import pytest
import records
from conftest import Smfq

pytestmark = pytest.mark.usefixtures("tables_made")

TABLES = ["WTID", "WTAS", "WQ", "QPST", "QJST", "QMAC", "AMS", "ZCEE_V2_Data"]


@pytest.fixture(scope="module")
def bodies():
    """More than the sample by which a framing is chosen, and more than one window of the file."""
    return forms.mixed_records(48)


@pytest.fixture(scope="module")
def expected(bodies, tmp_path_factory):
    smfq = Smfq(tmp_path_factory.mktemp("clean"))
    smfq.run("load", smfq.write("clean", records.join(bodies)))
    rows = smfq.tables(TABLES)
    assert len(records.join(bodies)) > 600_000 and len(rows["WTID"]) == len(rows["QPST"]) == 48
    return rows


def sent_again(frame, size, inner=forms.rdw):
    return lambda bodies: frame(forms.chunks(inner(bodies), size))


def labelled_tape(bodies):
    before, after = forms.labels("VOL1SMF001", "HDR1", "HDR2"), forms.labels("EOF1", "EOF2")
    return forms.aws_tape(before, forms.whole_blocks(bodies), after)


STACKS = {
    "rdw, rdw": sent_again(records.join, 32752),
    "rdw, rdw/small slices": sent_again(records.join, 251),
    "rdw, none": sent_again(records.join, 4092, b"".join),
    "rdw, bdw": lambda bodies: records.join(forms.whole_blocks(bodies, 32760)),
    "rdw, rdw, bdw": sent_again(records.join, 1000, sent_again(records.join, 6000, forms.bdw)),
    "record, rdw": sent_again(forms.record_mode, 80),
    "ftp-record, rdw": sent_again(forms.ftp_record, 27994),
    "ftp-block, little-endian": sent_again(forms.ftp_block, 6000, forms.little_endian),
    "aws-tape, bdw": labelled_tape,
}


@pytest.mark.parametrize("name", STACKS)
def test_framings_stack(smfq, bodies, expected, name):
    smfq.run("load", smfq.write("dump", STACKS[name](bodies)))
    assert smfq.tables(TABLES) == expected
    assert smfq.sql("SELECT FORM FROM dumps") == [(name.split("/")[0],)]


@pytest.mark.parametrize("header", [[], [forms.DUMP_HEADER]])
def test_dumps_of_different_forms_may_be_joined(smfq, bodies, expected, header):
    frames = [b"".join, forms.rdw, forms.bdw, STACKS["rdw, rdw"], forms.ftp_record, forms.digits]
    parts = forms.chunks(bodies[1:-1], 24)
    data = b"".join(frame(header + part) for frame, part in zip(frames, parts, strict=True))
    smfq.run("load", smfq.write("dump", data))
    assert smfq.tables(TABLES) == expected


@pytest.mark.parametrize("padding", [b"\x1a", bytes(3), bytes(27_000), b"\x40" * 79, b"  \r\n\x1a"])
@pytest.mark.parametrize("frame", [forms.bdw, b"".join, STACKS["rdw, rdw"]])
def test_padding_is_no_damage(smfq, bodies, frame, padding):
    first = [*bodies[:4], forms.DUMP_TRAILER]
    second = [forms.DUMP_HEADER, *bodies[4:7], forms.DUMP_TRAILER]
    smfq.run("load", smfq.write("dump", frame(first) + padding + frame(second) + padding))
    assert smfq.sql("SELECT RECORDS_READ, RECORDS_STORED FROM dumps") == [(10, 5)]


def test_the_reference_forms_give_the_records_of_the_clean_one(smfq, reference):
    clean = records.split((reference / "forms" / "clean").read_bytes())
    expected = records.join(body for body in clean if body[1] > 3)
    found = {path.name: smfq.unloaded(path) for path in (reference / "forms").iterdir()}
    assert len(found) > 1 and [name for name in found if found[name] != expected] == []


def split(smfq, data, names):
    size = -(-len(data) // len(names))
    return [smfq.write(name, part).name for name, part in zip(names, forms.chunks(data, size))]


NUMBERED = ["week.smf.001", "week.smf.002", "week.smf.003"]


@pytest.mark.parametrize("pack", [bytes, gzip.compress, forms.seven_zip, base64.encodebytes])
def test_the_pieces_of_a_split_file_load_as_one(smfq, bodies, expected, pack):
    names = split(smfq, pack(forms.rdw(bodies)), NUMBERED)
    summary = json.loads(smfq.run("load", "--format", "json", "--join", *names).stdout)
    assert smfq.tables(TABLES) == expected and len(summary["files"]) == 1
    [(name,)] = smfq.sql("SELECT NAME FROM dumps")
    assert name.startswith("week.smf.001 to week.smf.003")


@pytest.mark.parametrize("names", [NUMBERED, ["xaa", "xab", "xac"], ["p1.smf", "p2.smf", "p3.smf"]])
def test_pieces_that_are_not_joined_get_one_hint(smfq, bodies, names):
    message = smfq.run("load", *split(smfq, forms.rdw(bodies[:20]), names), code=3).stderr
    assert message.count("--join") == 1 and f"{names[0]} looks like a piece" in message


def test_whole_dumps_with_numbered_names_get_no_hint(smfq, bodies):
    names = [smfq.write(name, forms.rdw(bodies[n : n + 4])) for n, name in enumerate(NUMBERED)]
    cut = smfq.write("monday.smf", forms.rdw(bodies[:5])[:-9])
    assert "--join" not in smfq.run("load", *names, cut, code=3).stderr


def test_joining_needs_every_piece_in_order(smfq, bodies):
    first, second, third = split(smfq, forms.rdw(bodies[:20]), NUMBERED)
    assert "gone: No such file" in smfq.run("load", "--join", first, "gone", code=1).stderr
    assert "not a folder" in smfq.run("load", "--join", ".", code=2).stderr
    assert "it is the database" in smfq.run("load", "--join", first, "smf.db", code=1).stderr
    assert smfq.sql("SELECT * FROM dumps") == []
    assert "in order" in smfq.run("load", "--join", first, third, second, code=3).stderr


def test_convert_joins_pieces(smfq, bodies):
    names = split(smfq, forms.rdw(bodies[:20]), NUMBERED)
    assert "20 records read" in smfq.run("convert", "--join", *names).stderr


def test_7z_names_a_temporary_folder_that_cannot_be_used(smfq, bodies):
    smfq.env["TMPDIR"] = "gone"
    dump = smfq.write("dump", forms.seven_zip(forms.rdw(bodies[:4])))
    assert "$TMPDIR" in smfq.run("load", dump, code=1).stderr
