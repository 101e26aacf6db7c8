import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np

from advisor.game.cards import Card, Hand, Strain

ROOT = Path(__file__).parents[1]
HAND = "JH 9H AH 7H AS 10S KD 8C"
MIDDLING = "JS 10S 8S AH 9H KD QC 7C"
RUBBISH = "7S 8S QH 7H 8D QD 7C KC"


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def refused(self, *words):
        assert (self.status, self.out) == (2, "")
        assert len(self.err.splitlines()) == 1, self.err
        assert [word for word in words if word not in self.err] == [], self.err
        return True


def python(*arguments, stdin=None, cwd=ROOT, **environment):
    environment = os.environ | {"PYTHONIOENCODING": "utf-8", "PYTHONPATH": str(ROOT)} | environment
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, cwd=cwd, env=environment, timeout=300)
    return Run(done.returncode, done.stdout.decode(), done.stderr.decode())


def cards(text):
    return [Card(word[:-1], Strain[word[-1]]) for word in text.split()]


def hands_in(deals, column):
    return [list(Hand(int(deals[seat, column]) & 0xFFFFFFFF)) for seat in range(4)]


def spread_over_error(estimates, errors):
    return np.std(estimates, ddof=1) / np.mean(errors)
