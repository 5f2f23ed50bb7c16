"""Writes a first corpus for each fuzz target: seeds.py FOLDER [RDW_DUMP...]."""

import base64
import bz2
import gzip
import lzma
import sys
import zlib
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "e2e"))

import forms  # noqa: E402
import records  # noqa: E402


TYPED = [
    "qmgr,qsg,lpar,from,to\nMQ01,QSGA,SYSA,4 Mar 2025 1:30 pm,2025.120\n",
    "Title\r\nService;Application;Queue;Note\r\nPay;PAYS;PAY.*;Ours\r\n;;;\r\nRest;;;\r\n",
    'date,kind,to,qmgr\n25/12/2025,holiday,26.12.25,\n"2025-03-04 22:00",outage,2025-03-05,MQ*\n',
    "resource\tobject\tlimit\nqueue depth\tPAY.*\t12 000\npage set\t2\t64 GB\n",
    'rule,setting,value,object\npool-*,enabled,no,A*\nfew-valid-gets,min_gets,"1,234.5",# Why\n',
]


def write(folder, seeds):
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (folder / f"seed-{number}").write_bytes(seed)


def main(folder, *dumps):
    bodies = forms.mixed_records(2)
    for dump in dumps:
        bodies += records.split(Path(dump).read_bytes())
    kinds = list({(body[1], body[18:24], len(body) // 512): body for body in bodies}.values())
    for target in ("decoder", "anonymiser"):
        write(Path(folder, target), kinds + [forms.with_extended_header(body) for body in kinds])

    write(Path(folder, "typed"), [bytes([n]) + text.encode() for n, text in enumerate(TYPED)])

    small = sorted(kinds, key=len)[:40]
    groups = [[forms.DUMP_HEADER, *small[at::13]] for at in range(13)]
    framed = [frame(group) for group in groups for frame in forms.FRAMINGS.values()]
    wrappers = [records.join, forms.record_mode, forms.ftp_record, forms.ftp_block, forms.aws_tape]
    wrapped = [
        wrappers[number % len(wrappers)](forms.chunks(data, 90 + 7 * number))
        for number, data in enumerate(framed[::3])
    ]
    joined = [first + second + bytes(9) for first, second in zip(wrapped, framed[1::3])]
    write(Path(folder, "framing"), framed + wrapped + joined)

    packed = [pack(group) for group in groups[:4] for pack in forms.DATA_SETS.values()]
    packed += [gzip.compress(data) * 2 for data in framed[:6] + packed[:3]]
    packed += [pack(data) for data in framed[:3] for pack in (zlib.compress, base64.encodebytes)]
    packed += [pack(framed[0]) * 2 for pack in (bz2.compress, lzma.compress, forms.zstd)]
    packed += [wrap(forms.chunks(data, 80)) for wrap in wrappers for data in packed[::9]]
    # Long enough to fill the dictionary, so that entries are reused.
    packed += [forms.terse([bytes(range(256)) * 2, *small], method) for method in ("PACK", "SPACK")]
    write(Path(folder, "containers"), packed)


if __name__ == "__main__":
    main(*sys.argv[1:])
