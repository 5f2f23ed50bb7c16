"""Every form of the same records gives the same rows; what is no dump is refused with its cause."""

import base64
import bz2
import gzip
import lzma
import os
import random
import struct
import subprocess
import zipfile
import zlib

import forms
import pytest
import records
from conftest import Smfq

pytestmark = pytest.mark.usefixtures("tables_made")

TABLES = ["WTID", "WTAS", "WQ", "QPST", "QJST", "QCST", "QMAC", "QSPH", "AMS", "ZCEE_V2_Data"]

CONTAINERS = {
    "gzip": gzip.compress,
    "gzip/several members, padded": lambda data: b"".join(
        gzip.compress(part) for part in forms.chunks(data, 9001)
    )
    + bytes(700),
    "bzip2": bz2.compress,
    "xz": lzma.compress,
    "zstd": forms.zstd,
    "zlib": zlib.compress,
    "base64": base64.encodebytes,
    "base64/one line": base64.b64encode,
    "base64, gzip/from Windows": lambda data: base64.encodebytes(gzip.compress(data)).replace(
        b"\n", b"\r\n"
    ),
    "7z": forms.seven_zip,
    "7z/packed": lambda data: forms.seven_zip(data, dictionary=1 << 27, directory_dictionary=4096),
    "zip/LZMA": lambda data: forms.zip_file({"a.smf": data}, zipfile.ZIP_LZMA),
    "xz/padded": lambda data: lzma.compress(data) + bytes(77),
    "zstd/padded": lambda data: forms.zstd(data) + b"\x40" * 77,
    "compress, tar": lambda data: forms.compress(forms.tar_file({"a.smf": data})),
    "rdw, gzip": lambda data: records.join(forms.chunks(gzip.compress(data), 500)),
    "ftp-record, gzip": lambda data: forms.ftp_record(forms.chunks(gzip.compress(data), 80)),
    "record, zip": lambda data: forms.record_mode(forms.chunks(forms.zip_file({"a": data}), 1024)),
    "record, terse": lambda data: forms.record_mode(
        forms.chunks(forms.terse([data], "PACK", variable=False), 1024)
    ),
    "zip": lambda data: forms.zip_file({"a.smf": data}),
    "zip/one volume": lambda data: b"PK00" + forms.zip_file({"a.smf": data}),
    "tar": lambda data: forms.tar_file({"a.smf": data}),
    "gzip, tar": lambda data: gzip.compress(forms.tar_file({"a.smf": data})),
    "xmit/fixed records": lambda data: forms.xmit(forms.chunks(data, 1024)),
    "micro-focus/short records": lambda data: forms.micro_focus(forms.chunks(data, 1001), 2),
    "terse/fixed records": lambda data: forms.terse([data], "PACK", variable=False),
}


@pytest.fixture(scope="module")
def bodies():
    return forms.mixed_records(10)


def load_alone(folder, data):
    smfq = Smfq(folder)
    smfq.run("load", smfq.write("plain.smf", data))
    return smfq.tables(TABLES)


@pytest.fixture(scope="module")
def expected(bodies, tmp_path_factory):
    rows = load_alone(tmp_path_factory.mktemp("plain"), records.join(bodies))
    counts = {table: len(found) for table, found in rows.items() if found}
    assert counts == {"WTID": 10, "WTAS": 10, "WQ": 36, "QPST": 10, "AMS": 3, "ZCEE_V2_Data": 3}
    return rows


def forms_of(smfq):
    return [form for (form,) in smfq.sql("SELECT FORM FROM dumps ORDER BY DUMP_ID")]


def refusal(smfq, data, *options):
    message = smfq.run("load", *options, smfq.write("bad.smf", data).name, code=1).stderr
    assert "bad.smf" in message
    return message


@pytest.mark.parametrize("name", forms.FRAMINGS)
def test_every_framing_gives_the_same_rows(smfq, bodies, expected, name):
    smfq.run("load", smfq.write("dump", forms.FRAMINGS[name](bodies)))
    assert smfq.tables(TABLES) == expected
    assert forms_of(smfq) == [name.split("/")[0]]


@pytest.mark.parametrize("name", CONTAINERS)
def test_every_container_gives_the_same_rows_from_a_pipe(smfq, bodies, expected, name):
    smfq.run("load", "-", stdin=CONTAINERS[name](forms.bdw(bodies)))
    assert smfq.tables(TABLES) == expected
    assert forms_of(smfq) == [name.split("/")[0] + ", bdw"]


@pytest.mark.parametrize("name", forms.DATA_SETS)
def test_a_data_set_of_records_gives_the_same_rows(smfq, bodies, expected, name):
    smfq.run("load", smfq.write("dump", forms.DATA_SETS[name](bodies)))
    assert smfq.tables(TABLES) == expected
    assert forms_of(smfq) == [name.split("/")[0] + ", rdw"]


def test_a_tersed_dump_inside_xmit_inside_zip(smfq, bodies, expected):
    sent = forms.xmit(forms.chunks(forms.terse(bodies), 1024))
    smfq.run("load", smfq.write("dump", forms.zip_file({"a": sent})))
    assert smfq.tables(TABLES) == expected
    assert forms_of(smfq) == ["zip, xmit, terse, rdw"]


@pytest.mark.parametrize("name", ["rdw", "none"])
def test_extended_headers_give_the_same_rows(smfq, bodies, expected, name):
    extended = [forms.with_extended_header(body) for body in bodies]
    smfq.run("load", smfq.write("dump", forms.FRAMINGS[name](extended)))
    assert smfq.tables(TABLES) == expected


@pytest.mark.parametrize("dump", ["mq8-channels", "mq10-mixed", "every-field"])
def test_reference_dumps_in_other_forms(smfq, reference, dump):
    found = records.split((reference / "dumps" / f"{dump}.smf").read_bytes())
    expected = records.join(body for body in found if body[1] in (115, 116, 123, 180))
    for name, frame in {**forms.FRAMINGS, "xmit": forms.xmit, "mf": forms.micro_focus}.items():
        if "/" not in name:
            assert smfq.unloaded(smfq.write("dump", frame(found))) == expected, name


def test_real_records_may_be_tersed(smfq, reference):
    found = records.split((reference / "dumps" / "mq8-channels.smf").read_bytes())
    expected = [body for body in found[:60] if body[1] > 3]
    assert smfq.unloaded(smfq.write("dump", forms.terse(expected, "PACK"))) == records.join(
        expected
    )


def test_an_extract_needs_no_dump_header(smfq, bodies):
    smfq.run("load", smfq.write("dump", bodies[1]))
    assert smfq.sql("SELECT CONNECTION_NAME FROM WTID") == [("JOB0",)]


def test_a_job_name_time_and_date_inside_a_record_start_no_other(smfq):
    job = forms.ebcdic("PAYROLL ") + forms.DUMP_HEADER[2:10] + forms.ebcdic("USER1   ")
    data = forms.DUMP_HEADER + (forms.header(14) + job) * 3
    message = smfq.run("load", smfq.write("dump", data).name, code=0).stderr
    assert "14" in message and "64" not in message


@pytest.mark.parametrize(
    "given, name", [("RDW", "rdw"), ("block", "bdw"), ("zowe", "record"), ("nordw", "none")]
)
def test_framing_can_be_named(smfq, bodies, expected, given, name):
    smfq.run("load", "--framing", given, smfq.write("dump", forms.FRAMINGS[name](bodies)))
    assert smfq.tables(TABLES) == expected


def test_a_named_framing_overrides_detection(smfq, bodies):
    message = refusal(smfq, forms.record_mode(bodies), "--framing", "rdw")
    assert "no record has the framing 'rdw'" in message and "'record'" in message
    assert "ftp-block" in smfq.run("load", "--framing", "vbs", "bad.smf", code=2).stderr


@pytest.mark.parametrize("pack", [forms.zip_file, forms.tar_file])
def test_members_that_are_no_dumps_are_mentioned(smfq, bodies, pack):
    members = {
        "README": b"Two dumps\r\nfrom Monday\r\nand Tuesday\r\n",
        "mon.smf": forms.rdw(bodies[:7]),
        "__MACOSX/._mon.smf": b"\0\5\x16\7" + bytes(200),
        "tue.gz": gzip.compress(b"".join(bodies[7:])),
    }
    message = smfq.run("load", smfq.write("week", pack(members)).name).stderr
    assert "week!README" in message and "week!__MACOSX/._mon.smf" in message
    assert smfq.sql("SELECT NAME FROM dumps ORDER BY 1") == [("week!mon.smf",), ("week!tue.gz",)]
    assert smfq.sql("SELECT count(*) FROM WTID") == [(10,)]


def test_a_folder_loads_the_dumps_in_it_in_order(smfq, bodies):
    (smfq.folder / "in/a").mkdir(parents=True)
    smfq.write("in/b.smf", forms.rdw(bodies[:7]))
    smfq.write("in/a/c.gz", gzip.compress(forms.rdw(bodies[7:])))
    smfq.write("in/.hidden.smf", forms.rdw(bodies))
    smfq.write("in/notes.txt", "Not a dump")
    os.mkfifo(smfq.folder / "in/pipe")
    assert "in/notes.txt" in smfq.run("load", "in").stderr
    assert smfq.sql("SELECT NAME FROM dumps ORDER BY DUMP_ID") == [("in/a/c.gz",), ("in/b.smf",)]


@pytest.mark.parametrize(
    "name, options, code", [("b.done", [], 0), ("b.SMF", [], 1), ("b.done", ["--strict"], 1)]
)
def test_an_empty_file_in_a_folder_fails_if_it_should_be_a_dump(smfq, bodies, name, options, code):
    (smfq.folder / "in").mkdir()
    smfq.write(f"in/{name}", b"")
    smfq.write("in/c.smf", forms.rdw(bodies))
    assert "it is empty" in smfq.run("load", "in", *options, code=code).stderr
    assert smfq.sql("SELECT NAME FROM dumps") == [("in/c.smf",)]


def test_a_folder_that_is_empty_or_loops_is_refused(smfq):
    (smfq.folder / "in").mkdir()
    assert "in: the folder holds no files" in smfq.run("load", "in", code=1).stderr
    for name in "abcdefgh":
        (smfq.folder / "in" / name).symlink_to(".")
    assert "loop" in smfq.run("load", "in", code=1).stderr


def test_a_missing_file_is_named(smfq):
    assert "gone.smf: No such file" in smfq.run("load", "gone.smf", code=1).stderr


@pytest.mark.parametrize(
    "data, cause",
    [
        (b"", "it is empty"),
        (gzip.compress(b""), "it is empty"),
        (b"DATE,TIME\r\n1,2\r\n3,4\r\n", "not an SMF dump"),
        (random.Random(1).randbytes(300_000), "not an SMF dump"),
        (gzip.compress(b"\7" * (17 << 20), 1), "in its first 16 MiB"),
        (bytes(5000), "nothing but zeros"),
        (forms.zip_file({"README": b"Nothing"}), "holds no SMF dump"),
        (forms.zip_file({}), "holds no files"),
        (gzip.compress(forms.DUMP_HEADER)[:14], "gzip data is cut short"),
        (forms.terse_file([1], method=7), "method 7"),
        (forms.xmit([b"\1"], utility="IEBCOPY"), "partitioned data set"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_dump_is_refused_with_its_cause(smfq, data, cause):
    assert cause in refusal(smfq, data)


def translated(body):
    return body.decode("cp037").encode("latin-1") + b"\r\n"


@pytest.mark.parametrize(
    "spoil, seen",
    [
        (lambda bodies: b"".join(map(translated, bodies)), "EBCDIC to ASCII"),
        (lambda bodies: b"".join(map(translated, bodies[1:])), "EBCDIC to ASCII"),
        (lambda bodies: translated(forms.xmit(bodies)), "EBCDIC to ASCII"),
        (lambda bodies: forms.rdw(bodies).replace(b"\n", b"\r\n"), "carriage return"),
        (lambda bodies: b"".join(bodies).replace(b"\n", b"\r\n"), "carriage return"),
        (lambda bodies: forms.rdw(bodies).decode("latin-1").encode(), "UTF-8"),
        (lambda bodies: forms.rdw(bodies).decode(errors="replace").encode(), "UTF-8"),
    ],
)
def test_a_text_mode_transfer_is_refused(smfq, bodies, spoil, seen):
    message = refusal(smfq, spoil(bodies))
    assert "text mode" in message and seen in message and "binary" in message


def test_nesting_has_a_limit(smfq, bodies):
    data = forms.rdw(bodies)
    for _ in range(5):
        data = gzip.compress(data)
    smfq.run("load", smfq.write("deep", data))
    assert "nested more than 5 deep" in refusal(smfq, gzip.compress(data))


def test_expansion_has_a_limit(smfq, bodies):
    zeros = gzip.compress(bytes(1 << 20)) * 400
    data = gzip.compress(gzip.compress(gzip.compress(forms.rdw(bodies[:2])) + zeros))
    assert "more than 20000 times its size" in refusal(smfq, data)


def xz_with_a_large_dictionary(data):
    packed = bytearray(lzma.compress(data))
    assert packed[14:16] == b"\x21\x01"
    packed[16] = 36  # 1 GiB
    packed[20:24] = struct.pack("<I", zlib.crc32(packed[12:20]))
    return bytes(packed)


def zip_with_a_large_dictionary(data):
    packed = forms.zip_file({"a": data}, zipfile.ZIP_LZMA)
    return packed.replace(b"\x05\x00\x5d\x00\x00\x80\x00", b"\x05\x00\x5d\x00\x00\x00\x40")


@pytest.mark.parametrize(
    "name, pack",
    [
        ("xz", xz_with_a_large_dictionary),
        ("xz", lambda data: lzma.compress(data) + xz_with_a_large_dictionary(data)),
        ("zstd", lambda data: forms.zstd(data) + b"\x28\xb5\x2f\xfd\x00\xa0\x01\x00\x00"),
        ("zip", zip_with_a_large_dictionary),
        ("7z", lambda data: forms.seven_zip(data, dictionary=1 << 30)),
        ("7z", lambda data: forms.seven_zip(data, dictionary=1 << 30, directory_dictionary=4096)),
        ("7z", lambda data: forms.seven_zip(data, directory_dictionary=1 << 30)),
    ],
)
def test_every_dictionary_has_a_limit(smfq, bodies, name, pack):
    expected = f"its {name} dictionary takes more than the limit of 128 MiB"
    assert expected in refusal(smfq, pack(forms.rdw(bodies)))


def peak_memory_kb(smfq, data):
    with smfq.start("load", smfq.write("dump", data), stderr=subprocess.DEVNULL) as process:
        return os.wait4(process.pid, 0)[2].ru_maxrss


def test_memory_does_not_grow_with_what_is_unpacked(smfq, bodies):
    head = gzip.compress(forms.rdw(bodies))
    member = gzip.compress(records.join([forms.header(30, 1) + bytes(32000)] * 128))
    small, large = (peak_memory_kb(smfq, head + member * count) for count in (2, 100))
    assert large - small < 20_000


def test_a_header_at_every_turn_does_not_stall_the_search(smfq, bodies):
    """Each of 100,000 false starts claims the longest record. A quadratic search would not end."""
    false_start = struct.pack(">HH", 32760, 0) + forms.header(116, 1)
    data = forms.rdw(bodies[:2]) + false_start * 100_000 + forms.rdw(bodies[2:])
    smfq.run("load", smfq.write("dump", data), code=3)
    assert smfq.sql("SELECT count(*) FROM WTID") == [(10,)]


def test_convert_mentions_members_that_are_no_dumps(smfq, bodies):
    week = smfq.write("week", forms.zip_file({"README": b"Hello", "a": forms.rdw(bodies)}))
    assert "week!README: passed over" in smfq.run("convert", week.name).stderr
