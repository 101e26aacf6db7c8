"""The process that compiles. It reads orders from its standard input, and replies with object code or an error."""

import gc
import os
import pkgutil
import sys
import threading
import traceback

from kernels.children import Parent
from kernels.simd import cache
from kernels.simd.compilers import RETIRED, Order

# LLVM recurses deeply, and on some systems the first thread has little stack.
_STACK_BYTES = 16 << 20

# A program that runs for hours should get this process's memory back.
_IDLE_SECONDS = 60


def _compiled(order: Order) -> bytes:
    from kernels.simd.emitting import objects_of

    return objects_of(pkgutil.resolve_name(order.name).in_numba, order.signature).to_bytes()


def _filled(order: Order) -> bytes:
    if order.key != cache.key():
        raise RuntimeError("blot-advisor or Numba has changed since this program started. Start it again.")
    if order.path is None:
        return _compiled(order)
    with cache.turn_to_compile(order.path):
        if not (code := cache.read(order.path)):
            code = _compiled(order)
            cache.write(order.path, code)
    return code


def _serve(parent: Parent) -> None:
    """Reads only between orders: on Windows, a thread that waits on a pipe can hold up another's imports."""
    while True:
        retiring = threading.Timer(_IDLE_SECONDS, os._exit, [RETIRED])
        retiring.start()
        try:
            order = parent.receive()
        except EOFError:
            return
        finally:
            retiring.cancel()
        try:
            reply: bytes | str = _filled(order)
        except Exception:
            reply = traceback.format_exc()
        parent.send(reply)


def main() -> None:
    gc.disable()  # Numba makes millions of objects, and searching them for garbage would take a quarter of its time
    sys.modules["scipy"] = None  # type: ignore[assignment]  # Numba would import it, and no kernel needs it
    threading.stack_size(_STACK_BYTES)
    server = threading.Thread(target=_serve, args=[Parent()])
    server.start()
    server.join()


if __name__ == "__main__":
    main()
