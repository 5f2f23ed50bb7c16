"""The forms in which dumps arrive, written from their descriptions and not from smfq's readers.

A body is a record without its RDW. A framing turns a list of bodies into the bytes of a file.
"""

import io
import lzma
import random
import struct
import tarfile
import zipfile
import zlib
from collections import OrderedDict
from functools import partial

import records

END_OF_RECORD, FIRST_ENTRY, CODES = 257, 258, 4096
AMS_QMGR_AT = 68


def ebcdic(text):
    return text.encode("cp500")


def header(kind, subtype=None, hundredths=3_600_000):
    flags = 0x1E if subtype is None else 0x5E
    body = struct.pack(">BBII", flags, kind, hundredths, 0x0125063F) + ebcdic("SYSA")
    return body if subtype is None else body + ebcdic("MQ01") + struct.pack(">H", subtype)


DUMP_HEADER, DUMP_TRAILER = header(2), header(3)


def other_record(kind, size, seed=0):
    return header(kind, 1, seed) + random.Random(seed).randbytes(size)


def ams_record(number, name="MQ01"):
    """The queue manager's name lies past the data section, where a reference leads."""
    body = header(180, 1, number).ljust(40, b"\0") + struct.pack(">4I", 60, 48, 108, 112)
    reference = struct.pack(">II", 112, len(name))
    data = bytes(AMS_QMGR_AT) + reference + bytes(112 - AMS_QMGR_AT - len(reference))
    return body + b"\x40" * 48 + data + ebcdic(name)


def zos_connect_record(number):
    body = header(123, 1, number) + struct.pack(">IBB", 2, 2, 40).ljust(16, b"\0")
    return body + struct.pack(">IHHIHH", 56, 172, 1, 228, 1048, 1) + b"\x40" * (172 + 1048)


def mixed_records(count):
    """A dump's bodies: MQ 9 and 10 tasks of many sizes, statistics, and other products' records."""
    bodies = [DUMP_HEADER]
    descriptions = []
    for n in range(count):
        when = f"2025-03-04 10:{n // 60:02}:{n % 60:02}"
        qsg = "QSG1" if n % 2 else None
        queues = [{"BASE_NAME": f"Q.{n}.{q}", "GET_COUNT": n * 100 + q} for q in range(n % 9)]
        descriptions += [
            records.task(
                when, queues, records.batch(f"JOB{n}"), correlator=f"{n + 1:032X}", qsg=qsg
            ),
            records.interval(when, QPST={"BUFFERPOOL": n}, qsg=qsg),
        ]
    built = [body for body in records.split(records.dump(*descriptions)) if body[1] > 3]
    for n in range(count):
        extra = [other_record(30, 40 + 37 * n, n), ams_record(n), zos_connect_record(n)]
        bodies += [built[2 * n], extra[n % 3], built[2 * n + 1]]
    return bodies + [DUMP_TRAILER]


def with_extended_header(body):
    """An MQ record with the 32 extra bytes after its header; any other record as it is."""
    if body[1] not in (115, 116):
        return body
    rest, at, end = bytearray(body[20:]), 28, len(body) + 4
    while at < end:
        offset, length, count = struct.unpack_from(">IHH", body, at - 4)
        if offset and length and count:
            end = min(end, offset)
            struct.pack_into(">I", rest, at - 24, offset + 32)
        at += 8
    extension = struct.pack(">HB25xH2x", 32, 1, body[1])
    return bytes([body[0] | 0x20, 126]) + body[2:20] + extension + bytes(rest)


def blocks(bodies, size):
    """The segments of each block of a spanned data set."""
    found = [b""]
    for body in bodies:
        done = 0
        while done < len(body):
            if len(found[-1]) + 8 >= size:
                found.append(b"")
            piece = body[done : done + size - 8 - len(found[-1])]
            code = (2 if done else 0) | (1 if done + len(piece) < len(body) else 0)
            found[-1] += struct.pack(">HBx", len(piece) + 4, code) + piece
            done += len(piece)
    return found


def rdw(bodies, size=27998):
    return b"".join(blocks(bodies, size))


def bdw(bodies, size=27998, filler=b""):
    filled = [block + filler for block in blocks(bodies, size)]
    return b"".join(struct.pack(">HH", len(block) + 4, 0) + block for block in filled)


def extended_bdw(bodies):
    return b"".join(struct.pack(">I", 1 << 31 | len(b) + 4) + b for b in blocks(bodies, 262144))


def record_mode(bodies):
    return b"".join(struct.pack(">I", len(body)) + body for body in bodies)


def chunks(data, size):
    return [data[at : at + size] for at in range(0, len(data), size)]


def ftp_block(bodies, size=32760, marker=b"", last=0x40, end=b""):
    data = b""
    for number, body in enumerate(bodies, 1):
        pieces = chunks(body, size)
        flags = [0] * (len(pieces) - 1) + [last if number == len(bodies) else 0x80]
        for flag, piece in zip(flags, pieces):
            data += struct.pack(">BH", flag, len(piece)) + piece + marker
    return data + end


def ftp_record(bodies, end=b"\xff\x01\xff\x02"):
    return b"\xff\x01".join(body.replace(b"\xff", b"\xff\xff") for body in bodies) + end


def with_lengths(pack):
    """RDW framing, spanned, with another way to write each segment's length and code."""

    def frame(bodies, size=27998):
        data, at, segments = rdw(bodies, size), 0, []
        while at < len(data):
            length, code = struct.unpack_from(">HB", data, at)
            segments.append(pack(length, code) + data[at + 4 : at + length])
            at += length
        return b"".join(segments)

    return frame


little_endian = with_lengths(partial(struct.pack, "<HBx"))
data_length = with_lengths(lambda length, code: struct.pack(">HBx", length - 4, code))


def digits(bodies):
    return b"".join(ebcdic(f"{len(body) + 4:05}") + body for body in bodies)


def aws_tape(*files):
    """Each file is a list of blocks, and ends in a tape mark."""
    data, previous = b"", 0
    for block in [block for blocks in files for block in [*blocks, b""]] + [b""]:
        data += struct.pack("<HHH", len(block), previous, 0xA0 if block else 0x40) + block
        previous = len(block)
    return data


def labels(*names):
    return [ebcdic(name.ljust(80)) for name in names]


def whole_blocks(bodies, size=27998):
    """What RECFM=U makes of a spanned data set: each block, with its BDW, is a record."""
    return [struct.pack(">HH", len(block) + 4, 0) + block for block in blocks(bodies, size)]


# The name before any "/" is the one that smfq gives the framing.
FRAMINGS = {
    "rdw": rdw,
    "rdw/whole": records.join,
    "rdw/pieces shorter than a header": partial(rdw, size=21),
    "bdw": bdw,
    "bdw/small blocks": partial(bdw, size=700),
    "bdw/null segments": partial(bdw, size=4000, filler=b"\x80\x00\x00\x00" + bytes(9)),
    "bdw/extended": extended_bdw,
    "none": b"".join,
    "record": record_mode,
    "ftp-block": ftp_block,
    "ftp-block/markers": partial(
        ftp_block, size=500, marker=b"\x10\x00\x0212", last=0x80, end=b"\x40\x00\x00"
    ),
    "ftp-record": ftp_record,
    "ftp-record/one last mark": partial(ftp_record, end=b"\xff\x03"),
    "little-endian": little_endian,
    "little-endian/swapped codes": partial(
        with_lengths(lambda length, code: struct.pack("<HxB", length, code)), size=900
    ),
    "data-length": partial(data_length, size=5000),
    "digits": digits,
}


def pack_codes(symbols):
    """PACK is LZW whose entries are reused, oldest first."""
    queue = OrderedDict.fromkeys(range(CODES - 1, FIRST_ENTRY - 1, -1))
    parent = {code: code - 1 if code > FIRST_ENTRY else 65 for code in queue}
    child, key_of, at, previous = {}, {}, 0, None
    while at < len(symbols):
        if previous:
            key_of[previous] = (parent[previous], symbols[at])
            child[key_of[previous]] = previous
        made = next(iter(queue))
        queue.move_to_end(made)
        if child.get(key_of.get(made)) == made:
            del child[key_of[made]]
        code, at, path = symbols[at], at + 1, []
        while at < len(symbols) and (code, symbols[at]) in child:
            code, at = child[code, symbols[at]], at + 1
            path.append(code)
        for passed in reversed(path):
            queue.move_to_end(passed)
        parent[made], previous = code, made
        yield code


def spack_codes(symbols):
    """SPACK joins each two codes in a row into an entry. This looks for matches of any length."""
    text = {symbol: chr(symbol) for symbol in range(1, FIRST_ENTRY)}
    code_of = {value: symbol for symbol, value in text.items()}
    halves, references, queue = {}, dict.fromkeys(range(CODES), 0), OrderedDict()
    source, at, previous = "".join(map(chr, symbols)), 0, None
    while at < len(source):
        slot = len(text) + 1
        if previous and slot == CODES:
            slot = queue.popitem(last=False)[0]
            if code_of.get(text[slot]) == slot:
                del code_of[text[slot]]
            for half in halves[slot]:
                references[half] -= 1
                if half >= FIRST_ENTRY and not references[half]:
                    queue[half] = None
        candidates = (source[at : at + size] for size in range(64, 0, -1))
        code = next(code_of[match] for match in candidates if match in code_of)
        at += len(text[code])
        if previous:
            text[slot], halves[slot] = text[previous] + text[code], (previous, code)
            code_of[text[slot]] = slot
            for half in halves[slot]:
                references[half] += 1
                queue.pop(half, None)
            queue[slot] = None
        previous = code
        yield code


def terse_file(codes, method, variable=True):
    bits = "".join(f"{code:03x}" for code in [*codes, 0])
    data = struct.pack(">BBHBBHI", method, variable, 32756, 0x0C, 0, 27998, 0)
    data += bytes.fromhex(bits + "0" * (len(bits) % 2))
    return data + bytes(-len(data) % 1024)


def terse(bodies, method="SPACK", variable=True):
    symbols = []
    for body in bodies:
        symbols += [byte + 1 for byte in body] + [END_OF_RECORD] * variable
    symbols = symbols[:-1] if variable else symbols
    if method == "PACK":
        return terse_file(pack_codes(symbols), 2, variable)
    return terse_file(spack_codes(symbols), 5, variable)


def xmit_record(data, control=False):
    pieces = chunks(data, 253)
    return b"".join(
        bytes([len(piece) + 2, 0x80 * (n == 0) | 0x40 * (n == len(pieces) - 1) | 0x20 * control])
        + piece
        for n, piece in enumerate(pieces)
    )


def xmit(bodies, utility="INMCOPY", message=()):
    def control(name, rest=b""):
        return xmit_record(ebcdic(name) + rest, control=True)

    def unit(key, value):
        return struct.pack(">HHH", key, 1, len(value)) + value

    files = [(message, struct.pack(">HH", 0x0028, 0))] * bool(message) + [(bodies, b"")]
    data = control("INMR01", unit(0x0042, b"\x50"))
    for number, (_, units) in enumerate(files, 1):
        data += control("INMR02", struct.pack(">I", number) + unit(0x1028, ebcdic(utility)) + units)
    for lines, _ in files:
        data += control("INMR03", unit(0x003C, b"\x40\x00")) + b"".join(map(xmit_record, lines))
    data += control("INMR06")
    return data + b"\x40" * (-len(data) % 80)


def micro_focus(bodies, prefix=4):
    """A record's prefix holds its kind in the top four bits: 3 for the header, and 4 for data."""
    head = bytes(36 - prefix) + b"\x00\x3e\x00\x01"
    data = b""
    for kind, body in [(3, head.ljust(128 - prefix, b"\0")), *((4, body) for body in bodies)]:
        data += (kind << 8 * prefix - 4 | len(body)).to_bytes(prefix, "big") + body
        data += bytes(-len(data) % 4)
    return data


DATA_SETS = {
    "micro-focus": micro_focus,
    "terse/PACK": partial(terse, method="PACK"),
    "terse/SPACK": terse,
    "xmit": xmit,
    "xmit/after a message": partial(xmit, message=[ebcdic("HERE IS THE DUMP")]),
}


def zip_file(members, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def tar_file(members):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def zstd(data):
    """A frame of uncompressed blocks, which needs no library."""
    pieces = chunks(data, 1 << 16)
    return b"\x28\xb5\x2f\xfd\x00\x38" + b"".join(
        (len(piece) << 3 | (n == len(pieces))).to_bytes(3, "little") + piece
        for n, piece in enumerate(pieces, 1)
    )


def compress(data):
    """LZW as pax -z writes it, with only literals. Codes widen from 9 bits as the table fills."""
    widths = (min(16, (256 + at).bit_length()) for at in range(len(data)))
    bits = "".join(f"{byte:0{width}b}"[::-1] for byte, width in zip(data, widths))
    return b"\x1f\x9d\x90" + int(bits[::-1], 2).to_bytes((len(bits) + 7) // 8, "little")


def seven_zip_stream(data, at, dictionary):
    """The packed bytes, and what a directory says of them. With no dictionary they are stored."""

    def number(value):
        return b"\xff" + struct.pack("<Q", value)

    packed, coder = data, b"\x01\x00"
    if dictionary:
        filters = [{"id": lzma.FILTER_LZMA1, "dict_size": 4096}]
        packed = lzma.compress(data, lzma.FORMAT_RAW, filters=filters)
        coder = b"\x23\x03\x01\x01\x05\x5d" + struct.pack("<I", dictionary)
    info = b"\x06" + number(at) + b"\x01\x09" + number(len(packed)) + b"\x00"
    return packed, info + b"\x07\x0b\x01\x00\x01" + coder + b"\x0c" + number(len(data))


def seven_zip(data, name="a.smf", dictionary=None, directory_dictionary=None):
    """An archive of one file."""

    def crc(data):
        return struct.pack("<I", zlib.crc32(data))

    body, info = seven_zip_stream(data, 0, dictionary)
    names = b"\0" + (name + "\0").encode("utf-16-le")
    directory = b"\x01\x04" + info + b"\x00\x08\x0a\x01" + crc(data) + b"\x00\x00"
    directory += b"\x05\x01\x11" + bytes([len(names)]) + names + b"\x00\x00"
    if directory_dictionary:
        packed, info = seven_zip_stream(directory, len(body), directory_dictionary)
        body, directory = body + packed, b"\x17" + info + b"\x0a\x01" + crc(directory) + b"\x00\x00"
    start = struct.pack("<QQ", len(body), len(directory)) + crc(directory)
    return b"7z\xbc\xaf\x27\x1c\x00\x03" + crc(start) + start + body + directory
