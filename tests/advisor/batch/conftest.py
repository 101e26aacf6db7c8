import pytest

from advisor.sheets.readers.source import open_sheet
from tests.advisor.batch.files import QUICK


@pytest.fixture
def saved(tmp_path):
    def save(content):
        (tmp_path / "in").write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "in"

    return save


@pytest.fixture
def batch(blot, saved):
    return lambda content, *options: blot("batch", saved(content), *QUICK, *options)


@pytest.fixture
def read(saved):
    """The rows of a file, and its notices as one text."""

    def rows_and_notices(content, **options):
        with open_sheet(str(saved(content)), **options) as table:
            return list(table.rows()), "\n".join(map(str, table.notices))

    return rows_and_notices
