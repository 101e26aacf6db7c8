"""Opens an input and picks its reader, by what is in it."""

import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from advisor.errors import InputError, located
from advisor.language import _, quoted
from advisor.sheets.cells import is_hand
from advisor.sheets.columns import Wanted, read_columns
from advisor.sheets.given import laid_out
from advisor.sheets.readers.delimited import read_delimited
from advisor.sheets.readers.json_rows import read_json_lines, read_json_list
from advisor.sheets.readers.text import MAX_LINE, first_line, lines_of, too_long
from advisor.sheets.rows import Sheet
from advisor.text_files import WINDOWS_CYRILLIC, encoding_of
from kernels.forking import no_fork

STANDARD_INPUT = "-"

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip file, and .xls
_MAX_JSON = 256 * MAX_LINE

# A line from a chat starts with a bracket too, and so may a hand.
_JSON_LIST = re.compile(r'\[\s*(\{|\]|$|"[^"]{8})|\{$')


def _copy(stream: BinaryIO, path: Path) -> None:
    with path.open("wb") as copy:
        lines = 1
        while block := stream.read(4 * MAX_LINE):
            if len(block) == 4 * MAX_LINE and b"\n" not in block and b"\r" not in block:
                raise too_long(lines)
            lines += block.count(b"\n")
            copy.write(block)


def _sheet_in(path: Path, sheet_name: str | None, wanted: Wanted) -> Sheet:
    with path.open("rb") as file:
        start = file.read(4)
    if start in _WORKBOOK_STARTS:
        with no_fork:
            from advisor.sheets.readers.workbook import read_workbook

        return read_workbook(path, sheet_name, wanted)
    if sheet_name is not None:
        raise InputError(_("Only a workbook has sheets. Leave out --sheet."))
    encoding = encoding_of(path)
    first = first_line(path, encoding)
    lines = partial(lines_of, path, encoding)
    # Release 0.2.0 wrote a log as CSV whatever its name.
    suffix = "" if "hand" in re.split("[,;\t]", first.casefold()) else path.suffix.lower()
    if (_JSON_LIST.match(first) and not is_hand(first)) or (suffix == ".json" and first[:1] != "{"):
        sheet = read_json_list("".join(lines(_MAX_JSON)))
    elif first.startswith("{") or suffix in (".jsonl", ".ndjson"):
        sheet = read_json_lines(lines)
    else:
        sheet = read_delimited(lines, wanted)
    return sheet._replace(
        notices=[_("The file is not UTF-8, so it is read as Windows-1251.")] * (encoding == WINDOWS_CYRILLIC)
    )


@contextmanager
def open_sheet(
    source: str,
    sheet_name: str | None = None,
    no_auction: bool = False,
    *,
    columns: object = None,
    needs_hand: bool = True,
    names_player: bool = False,
) -> Iterator[Sheet]:
    """The whole input is checked first. A pipe is copied aside for that, since it can be read only once.

    `columns` is the option of that name. With `names_player`, a notice says which column is the player's.
    """
    wanted = Wanted(read_columns(columns), no_auction, needs_hand, names_player)
    with ExitStack() as stack:
        try:
            path = Path(source)
            if source == STANDARD_INPUT or not path.is_file():
                stream = sys.stdin.buffer if source == STANDARD_INPUT else stack.enter_context(path.open("rb"))
                path = Path(stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True)), "input")
                _copy(stream, path)
            sheet = laid_out(_sheet_in(path, sheet_name, wanted), wanted)
        except OSError as error:
            raise InputError(
                _("Cannot read {name}: {cause}. Check the path.", name=quoted(source), cause=error.strerror)
            ) from None
        except InputError as error:
            raise located(quoted(source), error) from None
        yield sheet
