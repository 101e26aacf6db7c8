"""The questions that can be asked. Commands and programs both come through here."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypedDict, Unpack

from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice
from advisor.answer.prospects import Prospects
from advisor.errors import InputError
from advisor.forking import importing
from advisor.game.auction import Auction
from advisor.game.calls import Call, Word
from advisor.game.cards import Card
from advisor.game.rules import Rules, RulesLike
from advisor.game.seats import SEATS
from advisor.game.table import TableLike
from advisor.language import _, quoted
from advisor.notation import parse_auction, parse_call
from advisor.question.card_play import CardPlay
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


class ReviewOptions(Options, total=False):
    played: str | Sequence[str] | None  # every card so far, from seat 1's lead
    contract: str | None  # these four stand in for an auction that is not remembered
    declarer: str | None
    coinche: bool
    surcoinche: bool
    silent: bool  # the others announced no declarations but those given


class PlayOptions(ReviewOptions, total=False):
    card: str | None  # to have a verdict on


_OF_THE_PLAY = ReviewOptions.__annotations__.keys() - Options.__annotations__.keys()


def _parted(options: Mapping[str, Any], allowed: Collection[str]) -> tuple[dict[str, Any], Sampling]:
    """The options that say what the player knows, and those of the sampling."""
    if unknown := options.keys() - allowed:
        raise TypeError(f"unknown option {min(unknown)!r}; the options are {', '.join(allowed)}")
    aside = ("progress", "lang", "explain", "bluffs", "card")
    rest = {name: value for name, value in options.items() if name not in aside}
    return rest, Sampling.read(*(rest.pop(name, None) for name in ("deals", "error", "seed", "threads", "quick")))


def _read(hand: object, options: Mapping[str, Any]) -> tuple[Situation, Sampling]:
    known, sampling = _parted(options, Options.__annotations__)
    situation = Situation.read(hand, **known)
    check_conditions(situation)
    return situation, sampling


def _read_play(hand: object, options: Mapping[str, Any], allowed: Collection[str]) -> tuple[CardPlay, Sampling]:
    known, sampling = _parted(options, allowed)
    if known.pop("no_auction", False):
        raise InputError(_("A card needs a contract. Give --contract and --declarer in place of --no-auction."))
    return CardPlay.read(hand, **known), sampling


def check_play(play: CardPlay) -> None:
    """Raises `InputError`, with the reason, if no deal fits the cards played and the conditions."""
    with importing:
        from advisor.analysis.cards.beliefs import refuse_impossible_play

    refuse_impossible_play(play)


def check_conditions(situation: Situation) -> None:
    """Raises `InputError`, with the reason, if no deal meets the conditions on the hidden hands."""
    if situation.conditions:
        with importing:
            from advisor.analysis.hands.conflicts import refuse_impossible

        refuse_impossible(situation)


def _simulated(situation: Situation, sampling: Sampling, asked: Call | None, options: Options) -> Advice:
    with importing:
        from advisor.analysis.calls.simulate import Query, simulate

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


def _on_card(position: CardPlay, sampling: Sampling, asked: Card | None, options: Options) -> CardAdvice:
    with importing:
        from advisor.analysis.cards.simulate import advise_on_card

    return advise_on_card(position, sampling, asked, options.get("progress"))


def play(hand: object, **options: Unpack[PlayOptions]) -> CardAdvice:
    """The best card to play, and the worth of each. `hand` is the eight cards as dealt.

    Raises `InputError`, before anything is simulated, for a record that cannot be or if it is not `seat`'s turn.
    """
    position, sampling = _read_play(hand, options, PlayOptions.__annotations__)
    position.check_turn()
    asked = None if (card := options.get("card")) is None else position.legal_card(card)
    check_play(position)
    return _on_card(position, sampling, asked, options)


def card_decisions(hand: object, only: int | None, options: Mapping[str, Any]) -> list[tuple[CardPlay, Card]]:
    """Each card that `seat` had a choice of, or `only` that card of the deal from 1, after what was known then."""
    whole = _read_play(hand, {**options, "seat": options.get("seat") or 1}, ReviewOptions.__annotations__)[0]
    check_play(whole)
    return [(then, card) for then, card in whole.decisions() if only in (None, len(then.played) + 1)]


def review_cards(hand: object, only: int | None = None, **options: Unpack[ReviewOptions]) -> list[CardAdvice]:
    sampling = _parted(options, ReviewOptions.__annotations__)[1]
    return [_on_card(then, sampling, card, options) for then, card in card_decisions(hand, only, options)]


def review_calls(hand: object, **options: Unpack[ReviewOptions]) -> list[Advice]:
    """The cards played are not read. If there are any, what was announced or shown is taken to come after the calls."""
    text = options.get("auction")
    if text is None:
        raise InputError(_('There is no auction to review. Give it from seat 1, as in --auction "8S 9H pass".'))
    if options.get("no_auction"):
        check_no_auction(text, None)
    rules = Rules.load(options.get("rules"))
    auction, plain = (
        parse_auction(text, rules),
        {name: each for name, each in options.items() if name not in _OF_THE_PLAY},
    )
    given, sampling = _parted(plain | {"auction": None, "rules": rules}, Options.__annotations__)
    situation, calls = Situation.read(hand, contract=auction.bid if auction.over else None, **given), auction.calls
    check_conditions(situation)
    known = situation.before_the_play() if options.get("played") else situation
    if len(calls) <= situation.seat and not options.get("played"):
        raise InputError(
            _("Seat {seat} made no call in {auction}. Check --seat.", seat=situation.seat + 1, auction=quoted(text))
        )
    return [
        _simulated(replace(known, auction=Auction.of(calls[:turn], known.rules)), sampling, calls[turn], options)
        for turn in range(known.seat, len(calls), SEATS)
    ]


def review(hand: object, **options: Unpack[ReviewOptions]) -> list[Advice | CardAdvice]:
    """What `ask` says of each call that `seat` made in `auction`, and then what `play` says of each card.

    Each is judged on what was known at the time. A card that was forced is left out.
    """
    if options.get("contract") and not options.get("played"):
        raise InputError(_("There is nothing to review. Give the cards with --played."))
    cards = review_cards(hand, **options) if any(map(options.get, _OF_THE_PLAY)) else []
    return [*(() if options.get("contract") else review_calls(hand, **options)), *cards]


def prospects(hand: object, **options: Unpack[Options]) -> Prospects:
    """What `seat` can expect of the contract that `auction` ended in."""
    situation, sampling = _read(hand, {**options, "auction": None})
    auction = parse_auction(options.get("auction") or "", situation.rules)
    assert auction.over, "the auction must be over"
    with importing:
        from advisor.analysis.calls.prospects import final_prospects
        from advisor.analysis.calls.simulate import Query

    return final_prospects(Query(replace(situation, auction=auction), sampling, None, options.get("progress")))
