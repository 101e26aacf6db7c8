"""A process that takes tasks from `workers.py`. Its parent gives it the kernels, so it needs no cache."""

import pickle
from contextlib import suppress

import advisor.analysis.calls.simulate  # noqa: F401  (so that it is ready when it says so)
from advisor.analysis.workers import CodeWanted, Done, identity
from kernels.children import Parent
from kernels.simd.compiled import Kernel
from kernels.simd.signatures import Signature


def main() -> None:
    parent = Parent()

    def code_from_parent(name: str, signature: Signature) -> bytes:
        parent.send(CodeWanted(name, signature))
        code: bytes = parent.receive()
        return code

    Kernel.find_code = staticmethod(code_from_parent)
    parent.send(identity())
    with suppress(EOFError):
        while True:
            task = parent.receive()
            try:
                function, item = pickle.loads(task)
                parent.send(Done(function(item)))
            except Exception:
                parent.send(None)


if __name__ == "__main__":
    main()
