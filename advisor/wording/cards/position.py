"""A deal in play, as it was understood, and how it stands."""

from collections.abc import Iterator

from advisor.answer.cards import CardAdvice, CardRow
from advisor.game.calls import Bid, Doubling
from advisor.game.cards import Hand
from advisor.game.play import Trick
from advisor.game.scoring import CARD_POINTS
from advisor.game.seats import SEATS
from advisor.language import Phrase, _, counted, joined
from advisor.question.card_play import CardPlay
from advisor.wording.spelling import CallText, CardText, HandText, PlayerName, card_text

# Declarations that are less likely go unmentioned.
_WORTH_A_WORD = 0.05


def choice_text(row: CardRow) -> Phrase:
    """A card with its equals."""
    return joined("/", map(card_text, (row.card, *row.equals)))


def contract_text(bid: Bid, doubling: Doubling) -> Phrase:
    plain = CallText(bid)
    return (plain, _("{bid} coinched", bid=plain), _("{bid} surcoinched", bid=plain))[doubling]


def contract_line(bid: Bid, doubling: Doubling, ours: bool) -> Phrase:
    name = contract_text(bid, doubling)
    return _("Your side plays {bid}.", bid=name) if ours else _("They play {bid}.", bid=name)


def contract_of(play: CardPlay) -> Phrase:
    return contract_line(play.contract.bid, play.contract.doubling, play.we_declare)


def trick_text(play: CardPlay, trick: Trick) -> Phrase:
    players = (play.situation.name_of((trick.leader + place) % SEATS) for place in range(SEATS))
    turns = zip(map(PlayerName, players), map(CardText, trick.cards), strict=False)
    return joined(", ", (joined(" ", turn) for turn in turns))


def trick_lines(play: CardPlay) -> Iterator[Phrase]:
    """Each trick so far, and what is left of our hand."""
    for number, trick in enumerate((*play.tricks.tricks, play.tricks.trick), 1):
        if trick.cards:
            yield _("Trick {number}: {cards}", number=number, cards=trick_text(play, trick))
    if play.hand and play.tricks.tricks:
        yield _("You still hold: {cards}", cards=HandText(Hand.of(play.hand)))


def _is_within_reach(advice: CardAdvice) -> bool:
    return advice.needed is not None and advice.needed <= CARD_POINTS - sum(advice.taken.values())


def _capot_would_do(advice: CardAdvice) -> bool:
    return not advice.play.tricks.tricks_won(1 - advice.play.contract.side) and advice.would_make("all")


def is_undecided(advice: CardAdvice) -> bool:
    """False once the contract is made or lost by the count."""
    if _is_within_reach(advice):
        return advice.needed_beside_sure_bonus != 0 or any(row.make_chance < 1 for row in advice.cards)
    return _capot_would_do(advice) or any(row.make_chance for row in advice.cards)


def _points_text(advice: CardAdvice, needed: int) -> Phrase:
    more = counted("{n} more card point", "{n} more card points", needed)
    return more if advice.play.tricks.tricks else counted("{n} card point", "{n} card points", needed)


def _cards_needed(advice: CardAdvice) -> Phrase:
    return _points_text(advice, advice.needed) if advice.needed and _is_within_reach(advice) else _("every trick")


def _beside(need: Phrase, bonus: int) -> Phrase:
    return _("{need} beside {points} in bonuses", need=need, points=bonus) if bonus else need


def _need_before_declarations(advice: CardAdvice) -> Phrase | None:
    """Unless the contract cannot be made without those that are only likely."""
    plain = advice.needed_beside_sure_bonus
    if not plain or plain == advice.needed or plain > CARD_POINTS - sum(advice.taken.values()):
        return None
    need = _beside(_points_text(advice, plain), advice.sure_bonus)
    terms = {"need": need, "less": advice.needed, "points": advice.bonus}
    return _("The contract needs {need}, or {less} if {points} in bonuses count.", **terms)


def _need(advice: CardAdvice) -> Phrase:
    play = advice.play
    bonus = 0 if advice.play.contract.bid.capot else advice.bonus
    is_sure = bonus <= advice.sure_bonus
    if not is_undecided(advice):
        return _("The contract is made.") if advice.needed == 0 else _("The contract is lost.")
    if not is_sure and (need := _need_before_declarations(advice)):
        return need
    if advice.needed == 0 and is_sure:
        return _("The contract needs a trick.")
    if advice.needed == 0:
        return _("The contract is made if {points} in bonuses count.", points=bonus)
    if not (_is_within_reach(advice) or _capot_would_do(advice)):
        return _("The contract can be made only with declarations.")
    need = _cards_needed(advice)
    if not is_sure:
        return _("The contract needs {need}, if {points} in bonuses count.", need=need, points=bonus)
    need = _beside(need, bonus)
    if advice.bonus_chance(bonus + 1) >= _WORTH_A_WORD and not play.contract.bid.capot:
        return _("The contract needs {need}, unless declarations add more.", need=need)
    return _("The contract needs {need}.", need=need)


def standing_line(advice: CardAdvice) -> Phrase:
    """What has been taken, and what is still needed."""
    taken = _("You have taken {us} card points and they have {them}.", **advice.taken)
    return joined(" ", [taken, _need(advice)]) if advice.play.tricks.tricks else _need(advice)
