"""Which blot-advisor this is."""

import hashlib
from functools import cache
from pathlib import Path

__version__ = "0.1.0"


@cache
def build_name() -> str:
    """The version, and a digest of the source: two checkouts of one version may give different figures."""
    root, digest = Path(__file__).parents[1], hashlib.sha256()
    sources = [path for pattern in ("advisor/**/*.py", "kernels/*.py", "kernels/*.json") for path in root.glob(pattern)]
    for path in sorted(sources, key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r", b""))
    return f"{__version__}+{digest.hexdigest()[:8]}"
