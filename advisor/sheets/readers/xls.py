"""Whether an .xls container is locked, which calamine tells only if the file's name ends in its format."""

import io
from pathlib import Path

import xlrd

# Excel saves a locked .xlsx in the container of an .xls, as a stream of this name.
_LOCKED_XLSX = "EncryptedPackage".encode("utf-16-le")


def is_locked_xls(path: Path) -> bool:
    try:
        with xlrd.open_workbook(str(path), logfile=io.StringIO(), on_demand=True, ignore_workbook_corruption=True):
            return False
    except xlrd.XLRDError as error:
        return "encrypted" in str(error) or _LOCKED_XLSX in path.read_bytes()
