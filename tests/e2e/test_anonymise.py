"""`smfq anonymise` as a command: its inputs, its files, its map and its summary."""

import gzip
import subprocess
import time

import forms
import pytest
import records
from anonymising import WHEN, anonymise, leaked, stand_ins
from workload import private

NEXT_WEEK = "2025-03-11 10:30:00"


def using(*queues, when=WHEN, **header):
    return records.dump(records.task(when, [private(name) for name in queues], **header))


def files(smfq):
    return sorted(path.name for path in smfq.folder.iterdir())


def test_every_form_of_a_dump_gives_the_same_bytes(smfq):
    bodies = forms.mixed_records(6)
    plain = anonymise(smfq, forms.rdw(bodies))
    assert sorted({body[1] for body in records.split(plain)}) == [2, 115, 116, 123, 180]
    packed = [frame(bodies) for frame in forms.FRAMINGS.values()]
    for data in packed + [gzip.compress(packed[0]), forms.xmit(bodies)]:
        smfq.run("anonymise", "-", "-o", "again.smf", stdin=data)
        assert (smfq.folder / "again.smf").read_bytes() == plain
    pieces = [smfq.write(f"x{n}", piece) for n, piece in enumerate(forms.chunks(packed[0], 20001))]
    with open(smfq.folder / "piped.smf", "wb") as file:
        smfq.run("anonymise", "--join", *pieces, "-o", "-", stdout=file)
    assert (smfq.folder / "piped.smf").read_bytes() == plain


def test_the_summary_counts_what_was_replaced_and_left_out(smfq):
    unknown = forms.header(115, 240) + forms.ebcdic("930 UNKNOWN.RECORD")
    others = [forms.DUMP_HEADER, forms.other_record(30, 50), forms.other_record(30, 60), unknown]
    smfq.write("a.smf", records.join(others) + using("A.1", "A.2", "SYSTEM.CHANNEL.INITQ"))
    said = smfq.run("anonymise", "a.smf", "-o", "b.smf", "--map", "m.csv", "--shift", -7).stderr
    assert "b.smf: 1 record written" in said
    assert "replaced 1 system, 1 queue manager, 2 queues\n" in said
    assert "left out 4 records: type 2 (1), 30 (2), 115/240 (1)\n" in said
    assert "moved back by 7 days" in said and "m.csv: 4 names, 4 of them new" in said
    assert leaked((smfq.folder / "b.smf").read_bytes(), ["UNKNOWN", "SYSA", "MQ01"]) == []


@pytest.mark.parametrize("joined", [False, True])
def test_a_record_that_repeats_in_one_dump_or_in_two_counts_once(smfq, joined):
    first, second, third = (records.split(using(name))[0] for name in "ABC")
    dumps = [[first, first, second], [second, third, first]]
    if joined:
        dumps = [dumps[0] + [forms.DUMP_HEADER] + dumps[1]]
    paths = [smfq.write(f"{n}.smf", records.join(dump)) for n, dump in enumerate(dumps)]
    smfq.run("anonymise", *paths, "-o", "out.smf", "--map", "names.csv")
    smfq.run("anonymise", paths[-1], "-o", "again.smf", "--map", "names.csv")
    smfq.run("load", "out.smf", "again.smf")
    assert smfq.sql("SELECT BASE_NAME, count(*) FROM WQ GROUP BY 1") == [
        ("Q001", 1),
        ("Q002", 1),
        ("Q003", 1),
    ]


def test_the_map_is_extended_and_remembers_the_shift(smfq):
    anonymise(smfq, using("PAY.IN", "PAY.OUT"), "--shift", -14)
    anonymise(smfq, using("PAY.NEW", "PAY.OUT", when=NEXT_WEEK))
    smfq.run("load", "out.smf")
    assert smfq.sql("SELECT DATE, BASE_NAME FROM WQ") == [
        ("2025-02-25", "QUEUE.0003"),
        ("2025-02-25", "QUEUE.0002"),
    ]
    assert stand_ins(smfq)["PAY.IN"] == "QUEUE.0001"
    again = ["anonymise", "real.smf", "-o", "out.smf", "--map", "names.csv", "--shift", 7]
    assert "earlier dumps had a shift of -14 days" in smfq.run(*again, "--quiet").stderr


def test_only_its_owner_can_read_the_map(smfq):
    path = smfq.folder / "names.csv"
    for _ in range(2):
        anonymise(smfq, using("Q"))
        assert path.stat().st_mode & 0o777 == 0o600
        path.chmod(0o666)


def test_awkward_names_come_back_from_the_map_as_they_were(smfq):
    names = ["=1+1", "@JOB", "'Q", " Q", 'A,"B";C', "0081728", "#1", "£PAY", "kind"]
    data = records.dump(records.in_ccsid(285, records.task(WHEN, [private(n) for n in names])))
    first = anonymise(smfq, data, "--ccsid", 285)
    text = (smfq.folder / "names.csv").read_text(encoding="utf-8")
    assert all(f",'{name}," in text for name in ["=1+1", "@JOB", "0081728"])
    assert anonymise(smfq, data, "--ccsid", 285) == first
    assert list(stand_ins(smfq))[2:] == names


@pytest.mark.parametrize("delimiter, ending", [(";", "\r\n"), ("\t", "\n"), (",", "\r")])
def test_a_map_that_a_spreadsheet_saved_is_read(smfq, delimiter, ending):
    rows = [["kind", "name", "stand_in"], ["queue", "PAY.OUT", "QUEUE.0001"], ["", "", ""]]
    lines = (delimiter.join(f'"{cell}"' for cell in row) + ending for row in rows)
    smfq.write("names.csv", "\ufeff" + "".join(lines))
    anonymise(smfq, using("PAY.IN", "PAY.OUT"))
    assert stand_ins(smfq)["PAY.OUT"] == "QUEUE.0001" and stand_ins(smfq)["PAY.IN"] == "QUEUE.0002"


@pytest.mark.parametrize(
    "text, complaint",
    [
        ("qmgr,qsg\nMQ01,QSG1\n", "not a map"),
        ("kind,name,stand_in\nqueue,A,Q001\nqueue,B,Q001\n", "row 3: 'Q001' stands for another"),
        ("kind,name,stand_in\nqueue,A\n", "row 2: it needs"),
        ("kind,name,stand_in\ncolour,A,B\n", "'colour' is not a kind"),
        ("kind,name,stand_in\nqueue,A,Ä\n", "cannot be a stand-in"),
        ("kind,name,stand_in\nshift,days,soon\n", "not a number of days"),
        ('kind,name,stand_in\nqueue,"A,Q001\n', "quotes do not match"),
    ],
)
def test_a_bad_map_is_refused_and_left_alone(smfq, text, complaint):
    path = smfq.write("names.csv", text)
    smfq.write("real.smf", using("Q"))
    result = smfq.run("anonymise", "real.smf", "-o", "out.smf", "--map", path, code=1)
    assert complaint in result.stderr
    assert path.read_bytes() == text.encode() and files(smfq) == ["names.csv", "real.smf"]


def test_a_map_that_another_run_extended_meanwhile_is_not_overwritten(smfq):
    command = ["anonymise", "-", "-o", "slow.smf", "--map", "names.csv"]
    with smfq.start(*command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as slow:
        while not list(smfq.folder.glob("slow.smf*")):
            time.sleep(0.01)
        anonymise(smfq, using("PAY.IN"))
        assert b"changed during this run" in slow.communicate(using("PAY.OUT"))[1]
    assert slow.returncode == 1 and files(smfq) == ["names.csv", "out.smf", "real.smf"]
    assert stand_ins(smfq)["PAY.IN"] == "QUEUE.0001"


@pytest.mark.parametrize(
    "arguments, code, complaint",
    [
        ("real.smf", 2, "needs -o"),
        ("real.smf -o ./real.smf", 2, "is being read"),
        (". -o real.smf", 2, "is being read"),
        ("real.smf -o out.smf --map out.smf", 2, "both the map and the output"),
        ("real.smf -o out.smf --map -", 2, "--map needs"),
        ("real.smf -o out.smf --map real.smf", 1, "not a map"),
        ("real.smf -o out.smf --map none/names.csv", 1, "cannot write"),
        ("real.smf -o out.smf --shift 7000", 2, "from 2025 to 2044"),
        ("real.smf -o out.smf --shift 1.5", 2, "--shift"),
        ("real.smf missing.smf -o out.smf --map names.csv", 1, "missing.smf"),
        ("other.smf -o out.smf", 1, "no records that smfq decodes"),
    ],
)
def test_a_run_that_fails_changes_no_file(smfq, arguments, code, complaint):
    other = records.join([forms.DUMP_HEADER, forms.other_record(30, 50)])
    before = {"other.smf": other, "out.smf": b"last week", "real.smf": using("Q")}
    for name, data in before.items():
        smfq.write(name, data)
    assert complaint in smfq.run("anonymise", *arguments.split(), code=code).stderr
    assert {name: (smfq.folder / name).read_bytes() for name in files(smfq)} == before


def test_the_map_is_never_taken_for_the_output_under_another_name(smfq):
    smfq.write("real.smf", using("Q"))
    smfq.run("anonymise", "real.smf", "-o", "./names.csv", "--map", "names.csv", code=2)
    assert stand_ins(smfq)["Q"] == "Q001"


def test_damage_is_left_out_and_the_copy_is_sound(smfq):
    copy = anonymise(smfq, using("PAY.IN") + using("PAY.SECRET")[:-200], code=3)
    assert leaked(copy, ["SECRET"]) == []
    smfq.run("load", "out.smf")
    assert smfq.sql("SELECT BASE_NAME FROM WQ") == [("QUEUE.0001",)]


def test_an_interrupted_run_leaves_no_file(smfq):
    command = ["anonymise", "-", "-o", "out.smf", "--map", "names.csv"]
    with smfq.start(*command, stdin=subprocess.PIPE) as process:
        process.stdin.write(using("PAY.IN") * 200)
        process.stdin.flush()
        assert len(files(smfq)) == 1
        process.terminate()
        assert process.wait() != 0
    assert files(smfq) == []
