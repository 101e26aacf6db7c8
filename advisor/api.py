"""The questions that can be asked in text. Each is read into a deal, and put to the engine."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypedDict, Unpack

from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice
from advisor.answer.solved import Perfect, ReviewedCard, Solution
from advisor.engine import Engine, check_facts
from advisor.errors import InputError, wrong_value
from advisor.game.calls import Word
from advisor.game.cards import Card
from advisor.game.deal import Deal, View
from advisor.game.play import Tricks
from advisor.game.rules import RulesLike
from advisor.game.table import Table, TableLike
from advisor.language import _, language_named, quoted
from advisor.notation import parse_call
from advisor.question.open_hands import bonuses_in, hands_of, read_open_deal
from advisor.question.reading import Told, read_card
from advisor.question.sampling import Sampling
from kernels.forking import no_fork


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
    lang: str | None  # the language of `reasons`; all else is figures, and English messages
    explain: bool  # also give `reasons`, and in `Advice.explanation` the figures behind them
    progress: Callable[[float], None] | None  # told the share of the work done, now and then


class ReviewOptions(Options, total=False):
    played: str | Sequence[str] | None  # every card so far, from seat 1's lead
    contract: str | None  # these four stand in for an auction that is not remembered
    declarer: str | None
    coinche: bool
    surcoinche: bool
    silent: bool | None  # by default, one who has played a card announced nothing but what is given


class PlayOptions(ReviewOptions, total=False):
    card: str | None  # to have a verdict on


class SolveOptions(TypedDict, total=False):
    auction: str | Sequence[str] | None
    played: str | Sequence[str] | None
    contract: str | None
    declarer: int | str | None  # a seat, from 1
    coinche: bool
    surcoinche: bool
    rules: RulesLike
    lang: str | None  # only checked, since the answer is all figures


def _language(name: object) -> str:
    if (language := language_named(str(name or "en"))) is None:
        raise wrong_value("lang", name, _("en, hy or ru"))
    return language


def engine_for(options: Mapping[str, Any]) -> Engine:
    sampling = Sampling.read(*map(options.get, ("deals", "error", "seed", "threads", "quick")))
    table = Table.load(options.get("table"))
    explain = bool(options.get("explain"))
    language = _language(options.get("lang")) if explain else "en"
    return Engine(sampling, table, bool(options.get("bluffs")), explain, options.get("progress"), language)


def _check_names(options: Mapping[str, Any], allowed: Collection[str]) -> None:
    if unknown := options.keys() - allowed:
        raise TypeError(f"unknown option {min(unknown)!r}; the options are {', '.join(allowed)}")


def _read(hand: object, options: Mapping[str, Any], allowed: Collection[str]) -> tuple[Told, Engine]:
    _check_names(options, allowed)
    return Told.of(hand, options), engine_for(options)


def advise(hand: object, **options: Unpack[Options]) -> Advice:
    """The best call with this hand, and the worth of every contract.

    The same input, seed and version give the same answer on any number of threads.
    Raises `InputError`, before anything is simulated, for input that cannot be used.
    """
    told, engine = _read(hand, options, Options.__annotations__)
    check_facts(view := told.turn_to_call())
    return engine.on_call(view, with_auction=not told.no_auction)


def ask(call: object, hand: object, **options: Unpack[Options]) -> Advice:
    """As `advise`, with a verdict on one call in `question`."""
    told, engine = _read(hand, options, Options.__annotations__)
    asked = parse_call(call, told.rules)
    check_facts(view := told.turn_to_call())
    if not told.no_auction:
        view.after(asked)
    elif asked in (Word.COINCHE, Word.SURCOINCHE):
        raise InputError(_("{call} needs a bid to answer. Give --auction in place of --no-auction.", call=quoted(call)))
    return engine.on_call(view, asked, with_auction=not told.no_auction)


def play(hand: object, **options: Unpack[PlayOptions]) -> CardAdvice:
    """The best card to play, and the worth of each. `hand` is the eight cards as dealt.

    Raises `InputError`, before anything is simulated, for a record that cannot be or if it is not `seat`'s turn.
    """
    told, engine = _read(hand, options, PlayOptions.__annotations__)
    view = told.turn_to_play()
    asked = None if (card := options.get("card")) is None else read_card(card, view)
    check_facts(view)
    return engine.on_card(view, asked)


def card_decisions(hand: object, only: int | None, options: Mapping[str, Any]) -> list[tuple[View, Card]]:
    """Each card that `seat` had a choice of, or `only` that card of the deal from 1, after what was known then."""
    check_facts(deal := Told.of(hand, options).whole_play())
    cards = ((view, card) for view, card in deal.decisions() if isinstance(card, Card))
    return [(view, card) for view, card in cards if only in (None, len(view.played) + 1)]


def review_cards(hand: object, only: int | None = None, **options: Unpack[ReviewOptions]) -> list[CardAdvice]:
    _told, engine = _read(hand, options, ReviewOptions.__annotations__)
    return [engine.on_card(view, card) for view, card in card_decisions(hand, only, options)]


def review_calls(hand: object, **options: Unpack[ReviewOptions]) -> list[Advice]:
    told, engine = _read(hand, options, ReviewOptions.__annotations__)
    calls = [(view, call) for view, call in told.whole_auction().decisions() if not isinstance(call, Card)]
    for view, _call in calls:
        check_facts(view)
    return [engine.on_call(view, call) for view, call in calls]


def review(hand: object, **options: Unpack[ReviewOptions]) -> list[Advice | CardAdvice]:
    """What `ask` says of each call that `seat` made in `auction`, and then what `play` says of each card.

    Each is judged on what was known at the time. A card that was forced is left out. With all 32 cards,
    each card's answer also has `hindsight`.
    """
    if options.get("contract") and not options.get("played"):
        raise InputError(_("There is nothing to review. Give the cards with --played."))
    is_about_cards = any(map(options.get, ("played", "contract", "declarer", "coinche", "surcoinche")))
    cards = review_cards(hand, **options) if is_about_cards else []
    if cards and (perfect := hindsight(hand, options)):
        cards = [ReviewedCard(advice, perfect) for advice in cards]
    return [*(() if options.get("contract") else review_calls(hand, **options)), *cards]


def hindsight(hand: object, options: Mapping[str, Any]) -> Perfect | None:
    """The deal of a review with all hands open, or None unless it has all 32 cards."""
    deal = Told.of(hand, options).whole_play()
    return solve_deal(deal).perfect if hands_of(deal) else None


def solve(*hands: object, **options: Unpack[SolveOptions]) -> Solution:
    """Perfect play with all hands open: what each side can take or, with a contract, the worth of each card.

    Hands run from seat 1, as dealt. The fourth may be left out, and with all 32 cards in `played` all may be.
    Raises `InputError` for hands that overlap, or cards that cannot have been played.
    """
    _check_names(options, SolveOptions.__annotations__)
    _language(options.get("lang"))
    return solve_deal(read_open_deal(hands, options))


def solve_deal(deal: Deal, turn: int | None = None) -> Solution:
    """At a turn, by default the last. A turn of the auction stands for the first lead.

    Raises `InputError` unless the hands are open or all 32 cards have been played.
    """
    if not (hands := hands_of(deal)):
        raise InputError(_("A deal can be solved only when all four hands are known."))
    with no_fork:
        from advisor.analysis.solving import solve_contract, solve_strains

    if not (contract := deal.contract):
        return Solution(hands, deal.rules, solve_strains(hands, deal.rules))
    cards = deal.played if turn is None else deal.played[: max(turn - len(deal.auction.calls), 0)]
    so_far = Tricks.of(cards, contract.bid.strain, deal.rules)
    return Solution(hands, deal.rules, {}, solve_contract(hands, contract, bonuses_in(deal, contract), so_far))
