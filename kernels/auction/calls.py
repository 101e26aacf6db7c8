"""A call as one 32-bit word. A bid has its level in the low byte, then its strain, then a bit for capot."""

from typing import Any

from kernels.simd.lanes import Lanes, Mask, Operand, lanes

PASS, CAPOT, DOUBLE = 0, 1 << 11, 1 << 12  # to double is to coinche or to surcoinche
CAPOT_LEVEL = 25


def bid_word(level: int, strain: int, capot: bool) -> int:
    return level | strain << 8 | CAPOT * capot


def level_of(call: Any) -> Any:
    return call & 0xFF


def strain_of(call: Any) -> Any:
    return call >> 8 & 7


def is_capot(call: Lanes) -> Mask:
    return (call & CAPOT).any()


def in_strain(bid: Lanes, strain: Operand) -> Lanes:
    return bid | lanes(strain) << 8
