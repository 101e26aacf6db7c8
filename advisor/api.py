"""The questions that can be asked. Commands and programs both come through here."""

from collections.abc import Callable
from typing import Any, TypedDict, Unpack

from advisor.advice import Advice
from advisor.calls import Bid, Word
from advisor.errors import InputError
from advisor.language import _, quoted
from advisor.notation import parse_call
from advisor.rules import RulesLike
from advisor.sampling import Sampling
from advisor.situation import Situation


class Options(TypedDict, total=False):
    """Named as the command line's options. Numbers may come as text, and None means the default."""

    seat: int | str | None
    no_auction: bool
    partner: str | None
    left: str | None
    right: str | None
    rules: RulesLike
    deals: int | str | None
    error: float | str | None
    seed: int | str | None
    threads: int | str | None
    progress: Callable[[float], None] | None  # told the share of the work done, now and then


def _answer(hand: object, call: object, options: Options) -> Advice:
    rest: dict[str, Any] = dict(options)
    progress = rest.pop("progress", None)
    sampling = Sampling.read(*(rest.pop(name, None) for name in ("deals", "error", "seed", "threads")))
    situation = Situation.read(hand, **rest)
    asked = None if call is None else parse_call(call, situation.rules)
    if asked not in (None, Word.PASS) and not isinstance(asked, Bid):
        raise InputError(_("{call} needs a bid to answer. Ask about a bid or a pass.", call=quoted(call)))

    from advisor.simulate import simulate

    return simulate(situation, sampling, asked, progress)


def advise(hand: object, **options: Unpack[Options]) -> Advice:
    """The worth of every contract with this hand, and the best call.

    The same input, seed and version give the same answer on any number of threads.
    Raises `InputError`, before anything is simulated, for input that cannot be used.
    """
    return _answer(hand, None, options)


def ask(call: object, hand: object, **options: Unpack[Options]) -> Advice:
    """As `advise`, with a verdict on one call in `question`."""
    return _answer(hand, "" if call is None else call, options)
