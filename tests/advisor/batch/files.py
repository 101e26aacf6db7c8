"""Builds inputs and reads outputs."""

import csv
import io
import zipfile

import openpyxl

QUICK = ("--deals", 200)


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def book_of(*rows, merged=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    return book


def bytes_of(book):
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def workbook(*rows, merged=()):
    return bytes_of(book_of(*rows, merged=merged))


def with_xml_replaced(content, old, new):
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(changed, "w") as target:
        assert old in source.read("xl/worksheets/sheet1.xml")
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return changed.getvalue()
