"""Files as people save them."""

import datetime
import io
import itertools
import json
import zipfile

import openpyxl
import pytest

from tests.advisor.batch.files import QUICK, rows_of, workbook

A, B = "JH 9H AH 7H AS 10S KD 8C", "пики Т 10, черви Т В 9 7, бубны К, трефы 9"
CLEAN = f'id,hand,seat\nб1,{A},1\n2,"{B}",2\n'
TABS = f"id\thand\tseat\nб1\t{A}\t1\n2\t{B}\t2\n"

VARIANTS = {
    "mark": CLEAN.encode("utf-8-sig"),
    "utf-16": TABS.encode("utf-16"),
    "utf-32": TABS.encode("utf-32"),
    "windows-1251": CLEAN.encode("cp1251"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "sep line": "sep=;\n" + TABS.replace("\t", ";"),
    "title and gaps": f";Friday, hands;;;\n;;;;\n;SEAT; Hand ;id;\n;1.0;{A};б1;\n;;;;\n;2,0;{B};2;\n",
    "json lines": "".join(json.dumps(row) + "\n" for row in rows_of(CLEAN)),
    "workbook": workbook(["Friday"], [], [None, "Seat", "HAND", "id"], [None, 1.0, A, "б1"], [], [None, 2, B, 2]),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_reads_as_the_clean_file_does(batch, variant):
    clean, run = batch(CLEAN), batch(VARIANTS[variant])
    assert run.status == 0
    assert [row | {"seat": ""} for row in rows_of(run.out)] == [row | {"seat": ""} for row in rows_of(clean.out)]


@pytest.mark.parametrize("text", [f"# notes\n{A}\n\n{B} # mine\n", f"hand\n{A}\n{B}\n", A.replace(" ", ",") + f"\n{B}"])
def test_one_hand_a_line(batch, text):
    assert [row["cards"][-2:] for row in rows_of(batch(text).out)] == ["8C", "9C"]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"JH 9H AH\n{A}\n", 1, "3 cards"),
        (f"id,hand\n#1,\n#2,{A}\n", 2, "empty"),
        (f"7,{A}\n{A}\n", 1, "header"),
        (f"id,hand\n1,{B}\n2,{A}\n", 2, "more cells"),
        (f'id,hand\n"1,{A}\n2,{A}\n', 2, "quote"),
        (f'id,hand\n\n"a\nb",\n2,{A}\n', 3, "empty"),
        (f"hand,match_score\n{A},3.7326389\n{A},\n", 2, "time"),
        (f'{{"hand": \n{{"hand": "{A}"}}\n', 1, "JSON"),
    ],
)
def test_a_bad_row_is_named_and_the_rest_go_on(batch, text, line, cause):
    run = batch(text)
    bad, good = rows_of(run.out)
    assert (run.status, good["problem"], bad["best"]) == (1, "", "")
    assert bad["problem"].startswith(f"line {line}: ")
    assert cause in bad["problem"]


@pytest.mark.parametrize("cell", ["12:30", "12:30:00", "12:30:00 PM", datetime.time(12, 30)])
def test_a_score_taken_for_a_time_is_recovered(batch, cell):
    assert batch(workbook(["hand", "match_score"], [A, cell]), "--format", "jsonl").json["match_score"] == [12, 30]


def test_stray_quotes_between_tabs_are_text(batch):
    notes = ['"good" hand', '"open', "mid", 'size 5"']
    assert [row["note"] for row in rows_of(batch("hand\tnote\n" + "".join(f"{A}\t{n}\n" for n in notes)).out)] == notes


def test_refusals(batch):
    bomb = io.BytesIO()
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive, archive.open("a", "w") as part:
        for _ in range(257):
            part.write(bytes(1 << 20))
    assert batch(bomb.getvalue()).refused("256 MB")
    assert batch(workbook([A])[:300]).refused("workbook")
    assert batch("x" * 1_100_000).refused("Line 1")
    assert batch(f"hand,note\n{A},{'x' * 200_000}\n").refused("Line 2", "cell")
    assert batch(f"JH 9H AH 7H AS 10S KD\nhand\n{A}\n").refused("Line 1 holds cards")
    assert batch(f"hand,Hand\n{A},{A}\n").refused("two columns")
    assert batch(f"{B}\n".encode() * 10_000 + b"\xff\xfe").refused("line 10001")
    assert batch(TABS.encode("utf-16-be")).refused("UTF-8")  # it has no byte-order mark
    assert batch(f"{A}\n{A}\0\n").refused("line 2")
    assert batch(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0").refused("not readable text")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1251"])
@pytest.mark.parametrize("note", ["№5", "Я", "— «да»", "\x1b[2J\x1b]0;title\x07x"])
def test_a_short_file_is_not_taken_for_another_encoding(read, note, encoding):
    assert read(f"hand,note\nAT.AJ97.K.8,{note}\n".encode(encoding))[0][0].cells["note"] == note


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1251"])
@pytest.mark.parametrize("shift", ["", "x"])
def test_a_long_file_that_is_ascii_at_first(read, encoding, shift):
    notes = [shift, *["x" * 30_000] * 10, *["я" * 30_000] * 10]
    rows, _notices = read(("hand,note\n" + "".join(f"{A},{note}\n" for note in notes)).encode(encoding))
    assert [row.cells["note"] for row in rows] == notes


def test_users_text_stays_text_through_every_format(blot, tmp_path):
    notes = ["=1+1", "-5", "'=x", "@Արամ", 'a "b",\r\nc', "\x1b[31m_x0041_", " 007"]
    (tmp_path / "0.jsonl").write_text("".join(json.dumps({"hand": "-.AJ97.AK.T8", "=note": n}) + "\n" for n in notes))
    names = ["0.jsonl", "1.csv", "2.csv", "3.xlsx", "4.jsonl"]
    for source, target in itertools.pairwise(names):
        assert blot("batch", tmp_path / source, "-o", tmp_path / target, "--seat", 2, *QUICK).status == 0
    first = (tmp_path / "1.csv").read_bytes()
    assert first.startswith(b"\xef\xbb\xbf")
    assert first == (tmp_path / "2.csv").read_bytes()
    assert [row["'=note"] for row in rows_of(first.decode())][:4] == ["'=1+1", "-5", "''=x", "'@Արամ"]
    assert {cell.data_type for cell in openpyxl.load_workbook(tmp_path / "3.xlsx").active["B"]} == {"s"}
    assert [json.loads(line)["input"]["=note"] for line in (tmp_path / "4.jsonl").read_bytes().splitlines()] == notes


def test_saved_examples(blot, shared):
    def cards(name):
        return [row["cards"] for row in rows_of(blot("batch", shared / "files" / name, *QUICK).out)]

    clean = cards("clean.csv")
    assert len(clean) == 3
    assert cards("semicolons-title-bom.csv") == cards("unicode-text.txt") == clean
    assert (cards("commas-no-header.txt"), cards("windows-1251.txt")) == (clean[:2], clean[:1])
