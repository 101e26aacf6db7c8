"""Which blot-advisor this is."""

import hashlib
from functools import cache
from pathlib import Path

__version__ = "0.4.0"

_SOURCES = ("advisor/**/*.py", "kernels/**/*.py", "kernels/**/*.npz")


@cache
def build_name(root: Path = Path(__file__).parents[1]) -> str:
    """The version, and a digest of the source: two checkouts of one version may give different figures."""
    digest = hashlib.sha256()
    for path in sorted((path for pattern in _SOURCES for path in root.glob(pattern)), key=Path.as_posix):
        digest.update(path.relative_to(root).as_posix().encode() + path.read_bytes().replace(b"\r", b""))
    return f"{__version__}+{digest.hexdigest()[:8]}"
