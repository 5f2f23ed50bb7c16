"""What each kind of name becomes, and what else a record keeps."""

import ipaddress
import re
import struct
from datetime import datetime, timedelta
from fnmatch import fnmatchcase

import forms
import pytest
import records
from anonymising import WHEN, anonymise, leaked, load_copy, stand_ins
from forms import ebcdic
from workload import private, shared


def clock(when):
    since = datetime.fromisoformat(when) - datetime(1900, 1, 1)
    return struct.pack(">Q", since // timedelta(microseconds=1) << 12)


def queues_become(smfq, names):
    load_copy(smfq, records.dump(*(records.task(WHEN, [private(name)]) for name in names)))
    return [name for name, in smfq.sql("SELECT BASE_NAME FROM WQ ORDER BY RECORD_ID")]


def test_a_name_has_one_stand_in_in_every_field(smfq):
    where = {"lpar": "PRD7", "qmgr": "BNK1", "qsg": "BNKG"}
    identity = records.channel("TO.HEAD.OFFICE", "10.1.2.3") | {"CONNECTION_NAME": "BNK1CHIN"}
    channel = {"CHL_NAME": "TO.HEAD.OFFICE", "CONNECTION_NAME": "10.1.2.3"}
    data = records.dump(
        records.interval(WHEN, QCST=channel | {"REMOTE_QMGR_OR_APP": "BNK2"}, **where),
        records.task(
            WHEN,
            [shared("LOANS.IN", "LOANSTRUCT"), private("BNK2")],
            identity | {"OPERATOR_ID": "JSMITH", "MVS_USERID": "JSMITH"},
            **where,
        ),
        records.interval(
            WHEN,
            QQST={"QUEUE": "LOANS.IN", "STRUCTURE": "LOANSTRUCT", "QSG_NAME": "BNKG"},
            QEST={"STRUCTURE_NAME": "LOANSTRUCT"},
            QMAC={"AUTHORISATION_ID": "JSMITH"},
            **where | {"qmgr": "BNK2"},
        ),
    )
    copy = load_copy(smfq, data)
    assert stand_ins(smfq) == {
        "PRD7": "L001",
        "BNK1": "M001",
        "BNKG": "G001",
        "TO.HEAD.OFFICE": "CHANNEL.0001",
        "10.1.2.3": "198.18.0.1",
        "BNK2": "R001",
        "BNK1CHIN": "M001CHIN",
        "JSMITH": "USR00001",
        "LOANS.IN": "QUEUE.0001",
        "LOANSTRUCT": "STRUCT0001",
    }
    assert leaked(copy, stand_ins(smfq)) == []
    assert smfq.sql(
        "SELECT WTID.QMGR, QQST.QMGR, APPLICATION FROM WTID JOIN WQ USING (TASK_ID)"
        " JOIN QCST ON (CHL_NAME, QCST.CONNECTION_NAME) = (CHANNEL_NAME, CHANNEL_CONNECTION_NAME)"
        " JOIN QQST ON (QQST.QUEUE, STRUCTURE, QSG_NAME) = (BASE_NAME, CF_STRUCTURE, WQ.QSG)"
        "  AND QQST.QMGR = REMOTE_QMGR_OR_APP AND QQST.QMGR IN (SELECT OPEN_NAME FROM WQ)"
        " JOIN QEST ON STRUCTURE_NAME = CF_STRUCTURE"
        " JOIN QMAC ON AUTHORISATION_ID = MVS_USERID AND MVS_USERID = WTID.OPERATOR_ID"
    ) == [("M001", "R001", "CHANNEL.0001 198.18.0.1")]


def test_queues_keep_what_their_names_say_of_them(smfq):
    expected = {
        "PAY.REPLY": "QUEUE.0001",
        "PAYROLL": "QUE00001",
        "SYSTEM.COMMAND.INPUT": "SYSTEM.COMMAND.INPUT",
        "SYSTEM.COMMAND.INPUT.ACME": "SYSTEM.COMMAND.QUEUE.0002",
        "SYSTEM.ACME.Q": "SYSTEM.QUEUE.0003",
        "SYSTEM.CLUSTER.TRANSMIT.TO.ACME": "SYSTEM.CLUSTER.TRANSMIT.CHANNEL.0001",
        "ACME.DEAD.LETTERS": "DLQ.QUEUE.0004",
        "dlq": "DLQ.Q001",
        "AMQ.E2B65EF3AE767660": "AMQ.0000000000000001",
        "CSQ.JSMITH.E2B65EF3AE767661": "CSQ.QUEUE.0005.0000000000000002",
        "PAY.REPLY.E2B65EF3AE767662": "QUEUE.0001.0000000000000003",
        "PAY.REPLYE2B65EF3AE767663": "QUEUE.00010000000000000004",
        "SYSTEM.MANAGED.DURABLE.E2B65EF3AE767664": "SYSTEM.MANAGED.DURABLE.0000000000000005",
        "E2B65EF3AE767665": "0000000000000006",
        "AMQ.ACME": "AMQ.QUEUE.0006",
        "SYSTEM.ACME.INITQ": "SYSTEM.QUEUE.0007.INITQ",
    }
    assert queues_become(smfq, expected) == list(expected.values())


def patterns_in_the_sql():
    """The patterns that rules, reports and sources hold up to the names of queues."""
    found = {"AMQ.*", "CSQ.*", "*" + "[0-9A-F]" * 16}
    for path in (records.ROOT / "queries").rglob("*.sql"):
        text = path.read_text()
        for setting in re.findall(r"^-- threshold +\w+ +(\S*\*\S*)", text, re.M):
            found |= set(setting.split("|"))
        for literal in re.findall(r"(?:LIKE|GLOB|matches\(\w+,) '([A-Z%*][^']*\.[^']*)'", text):
            found |= set(literal.replace("%", "*").split("|"))
    return sorted(found)


def test_a_stand_in_matches_the_same_patterns_as_its_name(smfq):
    patterns = patterns_in_the_sql()
    assert {"SYSTEM.*", "*DLQ*"} <= set(patterns)
    words = [pattern.replace("[0-9A-F]", "C").replace("*", "ACME") for pattern in patterns]
    names = sorted({f"{one}{joint}{two}"[:48] for one in words for two in words for joint in "._"})
    names += [f"{word[:31]}.{'C' * 16}" for word in names[::7]]
    names += words + [word.lower() for word in words] + ["F" * 16, "F" * 48, "DEAD.QUEU" + "E" * 16]
    # Any of the names of a dead-letter queue will do for any other.
    dead = [pattern for pattern in patterns if "DEAD" in pattern or "DLQ" in pattern]
    groups = [dead] + [[pattern] for pattern in patterns if pattern not in dead]

    def traits(name):
        return [
            any(fnmatchcase(name if "[" in one else name.upper(), one) for one in group)
            for group in groups
        ]

    copies = queues_become(smfq, names)
    assert [pair for pair in zip(names, copies) if traits(pair[0]) != traits(pair[1])] == []
    assert len(set(copies)) == len(set(names))
    assert not any("ACME" in name.upper() for name in copies)


def test_addresses_come_from_the_range_for_testing_and_keep_their_hosts_apart(smfq):
    real = ["10.0.0.1", "10.0.0.1(1414)", "10.0.0.1(1415)", "fe80::1", "SYSA", "a.example(1),b(2)"]
    load_copy(
        smfq, records.dump(records.interval(WHEN, QCST=[{"CONNECTION_NAME": a} for a in real]))
    )
    copies = [address for address, in smfq.sql("SELECT CONNECTION_NAME FROM QCST")]
    hosts = [ipaddress.ip_address(address.split("(")[0]) for address in copies]
    assert all(host in ipaddress.ip_network("198.18.0.0/15") for host in hosts)
    assert len(set(copies)) == 6 and len(set(hosts)) == 4 and len(set(hosts[:3])) == 1


def test_names_inside_tokens_are_replaced_and_their_clocks_move(smfq):
    began = clock("2025-03-04 10:29:00")
    region = ebcdic("CICSPRD1")
    tokens = {
        "CORREL_HEX": (b"\x1b\xc5\x38\x20" + ebcdic("LOAN") + b"\x00\x12\x34\x5c").hex(),
        "NID": (region + began).hex(),
        "UOW_ID": (ebcdic("BANKNET LU620001") + began[:6] + b"\0\3").hex(),
        "ACCOUNTING_TOKEN": (b"\x10" + ebcdic("BANKNET.LU620001")).hex(),
    }
    cics = {"APPL_TYPE": "CICS", "CONNECTION_NAME": "CICSPRD1", **tokens}
    ims = {"APPL_TYPE": "IMS MPP/BMP", "CORREL_CHAR": "0042LOANPSB1"}
    data = records.dump(records.task(WHEN, wtid=cics), records.task(WHEN, wtid=ims))
    copy = load_copy(smfq, data, "--shift", -7)
    assert leaked(copy, ["CICSPRD1", "LOAN", "BANKNET", "LU62"]) == []
    moved = clock("2025-02-25 10:29:00")
    rows = smfq.sql("SELECT APPLICATION, CORREL_HEX, NID, UOW_ID FROM WTID ORDER BY TASK_ID")
    assert rows[0][0] == "T001" and rows[1][0] == "PSB00001"
    assert [bytes.fromhex(cell) for cell in rows[0][1:]] == [
        bytes(4) + ebcdic("T001") + b"\x00\x12\x34\x5c",
        ebcdic("JOB00001") + moved,
        ebcdic("NAM00001NAM00002") + moved[:6] + b"\0\3",
    ]
    assert bytes.fromhex(rows[1][1]) == ebcdic("0042PSB00001")


def test_only_the_words_of_ibm_stay_in_fields_that_hold_them(smfq):
    clients = [("MQJM", "09030005"), ("ACME", "ACME 1.0")]
    sections = [{"REMOTE_PRODUCT_ID": a, "REMOTE_PRODUCT_VERSION": b} for a, b in clients]
    structures = [{"STRUCTURE_NAME": name} for name in ("CSQ_ADMIN", "CSQ_ACME")]
    load_copy(
        smfq, records.dump(records.interval(WHEN, QCST=sections, QEST=structures, qmgr="MQJM"))
    )
    assert smfq.sql("SELECT QMGR, REMOTE_PRODUCT_ID, REMOTE_PRODUCT_VERSION FROM QCST") == [
        ("M001", "MQJM", "09030005"),
        ("M001", "N001", "NAM00001"),
    ]
    assert smfq.sql("SELECT STRUCTURE_NAME FROM QEST") == [("CSQ_ADMIN",), ("STR00001",)]


@pytest.mark.parametrize(
    "days, date", [(-364, "2024-03-05"), (-369, "2024-02-29"), (303, "2026-01-01")]
)
def test_a_shift_moves_dates_and_clocks_together(smfq, days, date):
    opened = datetime(2025, 3, 4, 8, 29, 1, 234567)
    correlator = clock("2025-03-04 08:00:00").hex() + "5B7EC5A05B819338"
    queue = private(OPEN_DATE=opened)
    data = records.dump(
        records.interval(WHEN, QMST={}, utc_offset=120),
        records.task(WHEN, [queue], correlator=correlator, utc_offset=120),
        records.overflow(WHEN, correlator, [queue], utc_offset=120),
    )
    load_copy(smfq, data, "--shift", days)
    assert smfq.sql(
        "SELECT DATE, TIME, INTERVAL_START_DATE, INTERVAL_START_TIME, UTC_OFFSET_MINUTES FROM QMST"
    ) == [(date, "10:30:00.000000", date, "10:00:00.000000", 120)]
    assert smfq.sql(
        "SELECT START_TIME_DATE, OPEN_DATE, OPEN_TIME, CLOSE_DATE, CORRELATION = CORREL"
        " FROM WQ JOIN WTAS USING (TASK_ID)"
    ) == 2 * [(date, date, "08:29:01.234567", None, 1)]


def with_ams_texts(texts, section_size):
    """An AMS record whose references, from the queue's name on, lead to these bytes."""
    body = forms.header(180, 1).ljust(40, b"\0") + struct.pack(">4I", 60, 48, 108, section_size)
    data, tail = bytearray(112), b""
    for at, text in zip((60, 68, 84, 96), texts):
        struct.pack_into(">II", data, at, 112 + len(tail), len(text))
        tail += text
    return records.join([body + b"\x40" * 48 + data + tail])


@pytest.mark.parametrize("section_size", [112, 136])
def test_the_texts_of_an_ams_record_grow_to_hold_their_stand_ins(smfq, section_size):
    people = b"".join(struct.pack(">I", 5) + ebcdic(name) + b"\0" for name in ("CN=A", "CN=B"))
    texts = [ebcdic("SALARIES.WEEKLY"), ebcdic("MQ01"), ebcdic("CN=B"), people]
    copy = load_copy(smfq, with_ams_texts(texts, section_size))
    assert leaked(copy, ["SALA", "WEEK", "CN="]) == []
    assert smfq.sql("SELECT SUBSYSTEMID, QUEUE_NAME, SENDER_IDENTITY, RECIPIENTS FROM AMS") == [
        ("M001", "QUEUE.0001", "K001", "K002;K001")
    ]


def test_a_record_with_no_room_for_its_stand_ins_is_left_out(smfq):
    many = (struct.pack(">I", 1) + ebcdic("A")) * 6000
    sound = records.dump(records.interval(WHEN, QMST={}))
    copy = anonymise(smfq, sound + with_ams_texts([b"", b"", b"", many], 112), code=3)
    assert [body[1] for body in records.split(copy)] == [2, 115]


def test_a_longer_product_section_and_an_extended_header_lose_their_contents(smfq):
    (body,) = records.split(records.dump(records.interval(WHEN, QMST={"GET": 7})))
    longer = bytearray(body + ebcdic("HIDDEN.IN.THE.PRODUCT.SECTION"))
    struct.pack_into(">H", longer, 28, 52 + len(longer) - len(body))
    extended = bytearray(forms.with_extended_header(body))
    extended[24:48] = ebcdic("HIDDEN.IN.THE.EXTENSION.")
    copy = load_copy(smfq, records.join([longer, extended]))
    assert leaked(copy, ["HIDDEN", "SECTION", "EXTENSION"]) == []
    assert smfq.sql("SELECT GET FROM QMST") == [(7,), (7,)]


@pytest.mark.parametrize("shift", [0, -364])
def test_a_queue_that_is_known_as_dynamic_by_its_clock_stays_so(smfq, shift):
    made = [clock(f"2025-03-0{day} 09:00").hex().upper() for day in (1, 4)]
    names = [f"LOAN.{digits}" for digits in (*made, "4711000000000009")]
    tasks = (records.task(WHEN, [private(name, GET_COUNT=5)]) for name in names)
    copy = load_copy(smfq, records.dump(*tasks), "--shift", shift)
    rows = smfq.report("valid-gets", "--fold", "dynamic")
    gets = {row["queue"]: row["gets"] for row in rows}
    assert gets == {"Q001.*": 10, "Q001.0000000000000003": 5}
    assert leaked(copy, [digits[:8] for digits in made]) == []
