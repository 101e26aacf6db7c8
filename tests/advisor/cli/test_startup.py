from tests.helpers import python

CYCLES = """
import gc
from advisor.cli.startup import put_off_collecting

usual = gc.get_threshold()
put_off_collecting()
for _ in range(1_000_000):
    cycle = []
    cycle.append(cycle)
print(gc.get_threshold() == usual, gc.collect() < 10_000)
"""


def test_a_long_run_still_collects_its_garbage():
    assert python("-c", CYCLES).out.split() == ["True", "True"]
