"""The questions that can be asked. Commands and programs both come through here."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypedDict, Unpack

from advisor.answer.advice import Advice
from advisor.answer.prospects import Prospects
from advisor.errors import InputError
from advisor.forking import importing
from advisor.game.auction import SEATS, Auction
from advisor.game.calls import Call, Word
from advisor.game.rules import Rules, RulesLike
from advisor.game.table import TableLike
from advisor.language import _, quoted
from advisor.notation import parse_auction, parse_call
from advisor.question.sampling import Sampling
from advisor.question.situation import Situation, check_no_auction


class Options(TypedDict, total=False):
    """Named as the command line's options. Numbers may come as text, and None means the default."""

    seat: int | str | None
    auction: str | Sequence[str] | None
    no_auction: bool
    match_score: str | tuple[int, int] | None
    partner: str | None
    left: str | None
    right: str | None
    rules: RulesLike
    table: TableLike
    bluffs: bool  # a trap or a bluff may be the best call
    deals: int | str | None
    error: float | str | None
    quick: bool  # without `deals` and `error`, stop as early as a batch does
    seed: int | str | None
    threads: int | str | None
    lang: str | None  # changes nothing here: an `Advice` holds figures, and English messages
    explain: bool  # also find what each contract depends on, and where auctions end: `Advice.explanation`
    progress: Callable[[float], None] | None  # told the share of the work done, now and then


def _read(hand: object, options: Options) -> tuple[Situation, Sampling]:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"unknown option {min(unknown)!r}; the options are {', '.join(Options.__annotations__)}")
    rest: dict[str, Any] = {
        name: value for name, value in options.items() if name not in ("progress", "lang", "explain", "bluffs")
    }
    sampling = Sampling.read(*(rest.pop(name, None) for name in ("deals", "error", "seed", "threads", "quick")))
    situation = Situation.read(hand, **rest)
    check_conditions(situation)
    return situation, sampling


def check_conditions(situation: Situation) -> None:
    """Raises `InputError`, with the reason, if no deal meets the conditions on the hidden hands."""
    if situation.conditions:
        with importing:
            from advisor.analysis.conflicts import refuse_impossible

        refuse_impossible(situation)


def _simulated(situation: Situation, sampling: Sampling, asked: Call | None, options: Options) -> Advice:
    with importing:
        from advisor.analysis.simulate import Query, simulate

    explain, bluffs = bool(options.get("explain")), bool(options.get("bluffs"))
    return simulate(Query(situation, sampling, asked, options.get("progress"), explain, bluffs))


def advise(hand: object, **options: Unpack[Options]) -> Advice:
    """The best call with this hand, and the worth of every contract.

    The same input, seed and version give the same answer on any number of threads.
    Raises `InputError`, before anything is simulated, for input that cannot be used.
    """
    return _simulated(*_read(hand, options), None, options)


def ask(call: object, hand: object, **options: Unpack[Options]) -> Advice:
    """As `advise`, with a verdict on one call in `question`."""
    rules = Rules.load(options.get("rules"))
    asked = parse_call(call, rules)
    situation, sampling = _read(hand, {**options, "rules": rules})
    if situation.auction is None and asked in (Word.COINCHE, Word.SURCOINCHE):
        raise InputError(_("{call} needs a bid to answer. Give --auction in place of --no-auction.", call=quoted(call)))
    if situation.auction:
        situation.auction.after(asked)
    return _simulated(situation, sampling, asked, options)


def review(hand: object, **options: Unpack[Options]) -> list[Advice]:
    """What `ask` says of each call that `seat` made in `auction`, knowing only the calls before it."""
    text = options.get("auction")
    if text is None:
        raise InputError(_('There is no auction to review. Give it from seat 1, as in --auction "8S 9H pass".'))
    if options.get("no_auction"):
        check_no_auction(text, None)
    situation, sampling = _read(hand, {**options, "auction": None})
    calls = parse_auction(text, situation.rules).calls
    turns = range(situation.seat - 1, len(calls), SEATS)
    if not turns:
        raise InputError(
            _("Seat {seat} made no call in {auction}. Check --seat.", seat=situation.seat, auction=quoted(text))
        )
    return [
        _simulated(
            replace(situation, auction=Auction.of(calls[:turn], situation.rules)), sampling, calls[turn], options
        )
        for turn in turns
    ]


def prospects(hand: object, **options: Unpack[Options]) -> Prospects:
    """What `seat` can expect of the contract that `auction` ended in."""
    situation, sampling = _read(hand, {**options, "auction": None})
    auction = parse_auction(options.get("auction") or "", situation.rules)
    assert auction.over, "the auction must be over"
    with importing:
        from advisor.analysis.prospects import final_prospects
        from advisor.analysis.simulate import Query

    return final_prospects(Query(replace(situation, auction=auction), sampling, None, options.get("progress")))
