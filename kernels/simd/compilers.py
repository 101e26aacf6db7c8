"""Starts the processes that compile, and hands them their orders. Each ends with its input, or when long idle."""

import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from kernels.children import Child, ChildEnded
from kernels.simd import cache
from kernels.simd.signatures import Signature
from kernels.stopping import waiting_for

# Each takes about 200 MB.
_AT_ONCE = 2

# The exit status of one that has long had no order.
RETIRED = 75


class Order(NamedTuple):
    name: str  # of the kernel, with its module
    signature: Signature
    key: str  # of the source and settings that the caller has
    path: Path | None  # where the cache would have it


class _Pool:
    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._idle: list[Child] = []
        self._places = threading.Semaphore(_AT_ONCE)

    def _take(self) -> Child:
        with suppress(IndexError):
            while True:
                if not (compiler := self._idle.pop()).has_spoken():  # an idle one speaks only by ending
                    return compiler
        return Child("kernels.simd.compiler", cache.child_environment())

    def _reply(self, order: Order) -> bytes | str:
        while True:
            compiler = self._take()
            compiler.send(order)
            try:
                reply: bytes | str = compiler.receive(f"compiles {order.name}")
            except ChildEnded as ended:
                if ended.status == RETIRED:
                    continue
                raise
            self._idle.append(compiler)
            return reply

    def compile(self, order: Order) -> bytes:
        with waiting_for(self._places):
            reply = self._reply(order)
        if isinstance(reply, str):
            raise RuntimeError(f"{order.name} could not be compiled:\n{reply}")
        return reply


_pool = _Pool()
compile_apart = _pool.compile

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_pool.forget)
