"""`blot serve` as a process of its own, with no games."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import httpx

from advisor.saved.database import Database


class Served(NamedTuple):
    link: str
    process: int
    database: Database

    def client(self) -> httpx.Client:
        """One that the link has let in."""
        client = httpx.Client(base_url=self.link.partition("?")[0], follow_redirects=True, timeout=300, trust_env=False)
        client.get(self.link).raise_for_status()
        return client

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process)])) / 1024


@contextmanager
def served() -> Iterator[Served]:
    command = [sys.executable, "-m", "advisor", "serve", "--port", "0", "--no-browser"]
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"BLOT_DATA_DIR": folder}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout
            try:
                yield Served(process.stdout.readline().strip(), process.pid, Database(Path(folder)))
            finally:
                process.terminate()
