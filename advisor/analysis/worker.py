"""A process that takes tasks from `workers.py`. Its parent gives it the kernels, so it needs no cache."""

import os
import pickle
import threading
import time
from contextlib import suppress

import advisor.analysis.calls.simulate  # noqa: F401  (so that it is ready when it says so)
from advisor.analysis.workers import CodeWanted, Done, identity
from kernels.children import Parent
from kernels.simd.compiled import Kernel
from kernels.simd.signatures import Signature
from kernels.stopping import Stop

_SECONDS_BETWEEN_LOOKS = 0.5


def _stop_when_orphaned(parent: int, stop: Stop) -> None:
    """A parent that is killed cannot end us, and a task may be long."""
    while os.getppid() == parent:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    stop.set()


def main() -> None:
    parent = Parent()

    def code_from_parent(name: str, signature: Signature) -> bytes:
        parent.send(CodeWanted(name, signature))
        code: bytes = parent.receive()
        return code

    Kernel.find_code = staticmethod(code_from_parent)
    stop = Stop()
    threading.Thread(target=_stop_when_orphaned, args=(os.getppid(), stop), daemon=True).start()
    parent.send(identity())
    with suppress(EOFError), stop:
        while True:
            task = parent.receive()
            try:
                function, item = pickle.loads(task)
                parent.send(Done(function(item)))
            except Exception:
                parent.send(None)


if __name__ == "__main__":
    main()
