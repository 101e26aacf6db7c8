"""What only a workbook has: sheets, merges, formulas and types."""

import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from tests.advisor.batch.files import book_of, bytes_of, rows_of, with_xml_replaced, workbook
from tests.helpers import HAND, MIDDLING

# One workbook, which LibreOffice 7.4 saved in three formats.
SAVED = Path(__file__).parent / "saved"


@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls"])
def test_saved_by_libreoffice(read, kind):
    rows, notices = read((SAVED / f"evening.{kind}").read_bytes())
    shared = {"auction": "8S, 9D", "match_score": "45:30"}
    assert [row.given for row in rows[:2]] == [{"hand": HAND, **shared}, {"hand": MIDDLING, **shared, "seat": "3"}]
    assert [rows[0].cells[name] for name in ("date", "share")] == ["2026-12-25", "0.255"]
    assert 'Only the sheet "Вечер"' in notices
    assert rows[2].given["seat"] == "#DIV/0!"
    if kind != "xls":
        assert rows[0].cells["share"].number_format == "0.0%"


def test_strict_open_xml_is_read(read):
    strict = io.BytesIO()
    with zipfile.ZipFile(SAVED / "evening.xlsx") as source, zipfile.ZipFile(strict, "w") as target:
        for name in source.namelist():
            xml = source.read(name).replace(b"/2006/main", b"/main").replace(b"Document/2006/", b"Document/")
            for part in (b"/spreadsheetml", b"/officeDocument"):
                xml = xml.replace(b"schemas.openxmlformats.org" + part, b"purl.oclc.org/ooxml" + part)
            target.writestr(name, xml)
    first, second, third = (row.given for row in read(strict.getvalue())[0])
    assert (first["hand"], second["hand"], third["seat"]) == (HAND, MIDDLING, "#DIV/0!")


def with_part(content, name, part):
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(changed, "w") as target:
        for each in source.namelist():
            target.writestr(each, part(source.read(each)) if each == name else source.read(each))
    return changed.getvalue()


def test_an_error_is_seen_also_where_the_styles_are_odd(read):
    content = workbook(["hand", "auction"], [HAND, "#REF!"])
    odd = with_part(content, "xl/styles.xml", lambda xml: xml.replace(b'"gray125"', b'"odd"'))
    with pytest.raises(ValueError, match="stylesheet"):
        openpyxl.load_workbook(io.BytesIO(odd))
    assert read(odd)[0][0].given["auction"] == "#REF!"


def test_a_locked_workbook_is_called_locked(batch):
    # The record that follows an .xls book's first becomes FILEPASS.
    xls = bytearray((SAVED / "evening.xls").read_bytes())
    second = xls.index(b"\x09\x08\x10\x00\x00\x06\x05\x00") + 20
    xls[second : second + 2] = b"\x2f\x00"
    entry = b'<manifest:file-entry manifest:full-path="content.xml"><manifest:encryption-data/></manifest:file-entry>'
    end = b"</manifest:manifest>"
    sealed = with_part((SAVED / "evening.ods").read_bytes(), "content.xml", lambda xml: xml[::-1])
    sealed = with_part(sealed, "META-INF/manifest.xml", lambda xml: xml.replace(end, entry + end))
    for content in ((SAVED / "locked.xlsx").read_bytes(), bytes(xls), sealed):
        assert batch(content).refused("is locked")


def test_cells_merged_down_give_each_row_the_value(read):
    sheet = [[], [None, "hand", "auction"], [None, HAND, "8S"], [None, MIDDLING], [], [None, HAND]]
    rows, _notices = read(workbook(*sheet, merged=["C3:C5"]))
    assert [(row.line, row.given.get("auction")) for row in rows] == [(3, "8S"), (4, "8S"), (6, None)]


def test_the_choice_of_a_sheet(read, batch):
    book = book_of(["hand"], [MIDDLING])
    book.create_sheet("Notes").append(["Friday"])
    for row in (["hand"], [HAND]):
        (book["Evening"] if "Evening" in book else book.create_sheet("Evening")).append(row)
    book.active = 1
    book["Sheet"].sheet_state = "hidden"
    content = bytes_of(book)
    hands = [read(content, sheet_name=sheet)[0][0].given["hand"] for sheet in (None, "sheet", "1", "3")]
    assert hands == [HAND, MIDDLING, MIDDLING, HAND]
    assert batch(content, "--sheet", "Monday").refused("Monday", '"Evening"')
    assert batch(HAND, "--sheet", "1").refused("Only a workbook")


def test_a_formula_is_its_value_and_one_without_a_value_is_no_empty_cell(batch):
    content = workbook(["hand", "seat"], [HAND, '=""'], [HAND, "=1+1"], [HAND, "#REF!"], ["=A2"])
    empty, *bad = rows_of(batch(with_xml_replaced(content, b'<c r="B2">', b'<c r="B2" t="str">')).out)
    assert (empty["seat"], empty["problem"]) == ("", "")
    assert [(row["seat"] or row["hand"], bool(row["problem"])) for row in bad] == [
        ("'=1+1", True),
        ("#REF!", True),
        ("'=A2", True),
    ]


@pytest.mark.parametrize("cell", [datetime.time(1, 15), datetime.timedelta(minutes=75), "01:15:00", "1:15:00 AM"])
def test_a_time_that_two_scores_give_is_a_problem_also_when_fed_back(batch, cell):
    out = batch(workbook(["hand", "match_score"], [HAND, cell])).out
    for text in (out, batch(out).out):
        assert "could be 1:15 or 0:75" in rows_of(text)[0]["problem"]


def test_only_a_score_below_the_target_is_in_doubt(batch):
    content = workbook(
        ["hand", "match score"], [HAND, datetime.time(1, 41)], [HAND, "1:15"], [HAND, datetime.time(0, 45)]
    )
    assert batch(content).status == 0
    problems = [row["problem"] for row in rows_of(batch(content, "--rules", "traditional").out)]
    assert ("0:101" in problems[0], problems[1:]) == (True, ["", ""])


def test_carried_cells_keep_their_types_and_formats(batch, tmp_path):
    values = [datetime.datetime(2026, 12, 25), 1500.5, 0.25, 7, True, datetime.time(21, 14), "007"]
    formats = ["dd.mm.yyyy", '#,##0.00 "֏"', "0%", "000", "General", "h:mm", "@"]
    book = book_of([*"abcdefg", "hand"], [*values, HAND])
    for cell, code in zip(book.active[2], formats, strict=False):
        cell.number_format = code
    assert batch(bytes_of(book), "-o", tmp_path / "out.xlsx").status == 0
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2][: len(values)]
    assert ([cell.value for cell in cells], [cell.number_format for cell in cells]) == (values, formats)


def test_a_far_cell_counts_only_if_it_is_filled(read, batch):
    book = book_of(["hand"], [HAND])
    book.active["XFD1048576"].number_format = "0%"
    assert [row.cells for row in read(bytes_of(book))[0]] == [{"hand": HAND}]
    book.active["XFD1048576"] = "stray"
    assert batch(bytes_of(book)).refused("XFD1048576")


def ods(*sheets):
    """Each sheet is rows of one cell: the cell's XML, and how often its row is repeated."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    body = ""
    for number, rows in enumerate(sheets):
        xml = (f'<table:table-row table:number-rows-repeated="{down}">{cell}</table:table-row>' for cell, down in rows)
        body += f'<table:table table:name="S{number}">{"".join(xml)}</table:table>'
    body = f"<office:body><office:spreadsheet>{body}</office:spreadsheet></office:body>"
    changed = io.BytesIO()
    with zipfile.ZipFile(SAVED / "evening.ods") as source, zipfile.ZipFile(changed, "w") as target:
        for name in ("mimetype", "META-INF/manifest.xml"):
            target.writestr(name, source.read(name))
        target.writestr("content.xml", f"<office:document-content {spaces}>{body}</office:document-content>")
    return changed.getvalue()


@pytest.mark.parametrize(
    ("rest", "auction"),
    [
        ("/>", "=[.C2]"),
        (' office:value-type="string"/>', "=[.C2]"),
        (' office:value-type="string" office:string-value=""><text:p>#REF!</text:p></table:table-cell>', "#REF!"),
        (' office:value-type="float" office:value="0"><text:p>Err:502</text:p></table:table-cell>', "Err:502"),
        (' office:value-type="string" office:string-value=""/>', None),
        ("><text:p/></table:table-cell>", None),
    ],
)
def test_a_formula_in_an_ods_is_empty_only_if_it_came_to_nothing(read, rest, auction):
    text = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    formula = f'<table:table-cell table:formula="of:=[.C2]"{rest}'
    (row,), _notices = read(ods([(text("hand") + text("auction"), 1), (text(HAND) + formula, 1)]))
    assert row.given.get("auction") == auction


def test_an_ods_is_measured_before_it_is_unpacked(read, batch):
    def text(value):
        return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'

    gap = '<table:table-cell table:number-columns-repeated="25"/>'
    number = '<table:table-cell office:value-type="float" office:value="1"/>'
    table = [(text("hand"), 1), (text(HAND), 1), (gap, 999_997)]
    assert [row.given for row in read(ods(table))[0]] == [{"hand": HAND}]
    assert batch(ods([*table, (gap + text("x"), 1)])).refused('"S0"', "Z1000000")
    assert batch(ods(table, [*table, (gap + number, 1)])).refused('"S1"', "Z1000000")
    assert batch(ods([(text("x" * 300), 1_000_000)])).refused("256 MB")
