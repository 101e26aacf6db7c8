"""Figures, which read alike in every language."""

import math

_MOST_DECIMALS = 3


def decimals_for(error: float) -> int:
    """As many decimals as reach the error's first digit."""
    return 1 if error <= 0 else min(max(0, -math.floor(math.log10(error * 1.06))), _MOST_DECIMALS)


def signed(value: float, decimals: int = 0) -> str:
    return f"{value:+.{decimals}f}" if round(value, decimals) else f"{0:.{decimals}f}"


def with_error(value: float, error: float, decimals: int | None = None, plus: bool = True) -> str:
    decimals = decimals_for(error) if decimals is None else decimals
    figure = signed(value, decimals) if plus else f"{value:.{decimals}f}"
    least = 10.0**-decimals if error > 0 else 0  # an error is never rounded away
    return f"{figure} ± {max(error, least):.{decimals}f}"
