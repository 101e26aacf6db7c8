"""Opens an input and picks its reader, by what is in it."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from advisor.batch.readers.delimited import read_delimited
from advisor.batch.readers.json_lines import read_json_lines
from advisor.batch.readers.text import MAX_LINE, WINDOWS_CYRILLIC, encoding_of, lines_of, too_long
from advisor.batch.rows import Table
from advisor.errors import InputError, located
from advisor.language import _, quoted

STANDARD_INPUT = "-"

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def _copy(stream: BinaryIO, path: Path) -> None:
    with path.open("wb") as copy:
        lines = 1
        while block := stream.read(4 * MAX_LINE):
            if len(block) == 4 * MAX_LINE and b"\n" not in block and b"\r" not in block:
                raise too_long(lines)
            lines += block.count(b"\n")
            copy.write(block)


def _table_in(path: Path) -> Table:
    with path.open("rb") as file:
        start = file.read(len(_ZIP))
    if start == _OLD_EXCEL:
        raise InputError(_("This is an old or locked Excel file. Save it as .xlsx without a password, or as CSV."))
    if start == _ZIP:
        from advisor.batch.readers.workbook import read_workbook

        return read_workbook(path)
    encoding = encoding_of(path)
    lines = partial(lines_of, path, encoding)
    first = next((line.strip() for line in lines() if line.strip() and not line.lstrip().startswith("#")), "")
    is_json = first.startswith("{") or path.suffix.lower() in (".jsonl", ".ndjson")
    table = read_json_lines(lines) if is_json else read_delimited(lines)
    return table._replace(
        notices=[_("The file is not UTF-8, so it is read as Windows-1251.")] * (encoding == WINDOWS_CYRILLIC)
    )


@contextmanager
def open_table(source: str) -> Iterator[Table]:
    """The whole input is checked first. A pipe is copied aside for that, since it can be read only once."""
    with ExitStack() as stack:
        try:
            path = Path(source)
            if source == STANDARD_INPUT or not path.is_file():
                stream = sys.stdin.buffer if source == STANDARD_INPUT else stack.enter_context(path.open("rb"))
                path = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)), "input")
                _copy(stream, path)
            table = _table_in(path)
        except OSError as error:
            raise InputError(
                _("Cannot read {name}: {cause}. Check the path.", name=quoted(source), cause=error.strerror)
            ) from None
        except InputError as error:
            raise located(quoted(source), error) from None
        yield table
