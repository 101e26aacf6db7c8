"""What is said of a deal with all four hands open."""

from collections.abc import Iterator, Sequence

from advisor.answer.solved import Outcome, Perfect, PlayedCard, ReviewedCard, Take
from advisor.game.record import who
from advisor.language import Phrase, _, joined
from advisor.wording.figures import signed
from advisor.wording.spelling import CallText, card_text


def seat_text(seat: int) -> Phrase:
    """`seat` is from 1."""
    return _("Seat {seat}", seat=seat)


def side_text(side: int) -> Phrase:
    return _("Seats {a} and {b}", a=side + 1, b=side + 3)


def either(cards: Sequence[str]) -> Phrase:
    return joined("/", map(card_text, cards))


def take_text(take: Take) -> Phrase | str:
    return joined("", [f"{take.card_points} (", _("capot"), ")"]) if take.capot else str(take.card_points)


def points_text(outcome: Outcome) -> Phrase | str:
    """The declarers' card points."""
    if outcome.capot == "defenders":
        return _("no trick")
    return take_text(Take(outcome.card_points, outcome.capot == "declarers"))


def fate_text(outcome: Outcome) -> Phrase:
    return _("makes") if outcome.made else _("fails")


def contract_sentences(perfect: Perfect) -> Iterator[Phrase]:
    bid, declarer, doubling = perfect.contract
    plain = CallText(bid)
    name = (plain, _("{bid} coinched", bid=plain), _("{bid} surcoinched", bid=plain))[doubling]
    yield _("Seat {seat} plays {bid}.", seat=declarer + 1, bid=name)
    yield from bonus_sentences(perfect)


def bonus_sentences(perfect: Perfect) -> Iterator[Phrase]:
    ours, theirs = map(sum, perfect.bonuses)
    if ours or theirs:
        yield _("Bonuses: {ours} for the declarers, {theirs} for the defenders.", ours=ours, theirs=theirs)


def could_it_make(perfect: Perfect) -> Phrase:
    bid = CallText(perfect.contract.bid)
    if perfect.start.made:
        return _("With all hands open, {bid} can be made against any defence.", bid=bid)
    return _("With all hands open, {bid} cannot be made against the best defence.", bid=bid)


def _figures(outcome: Outcome) -> Phrase:
    terms = {"points": points_text(outcome), "net": signed(outcome.net)}
    return _("The declarers' card points: {points}. Their net score: {net}.", **terms)


def outcome_sentences(perfect: Perfect) -> Iterator[Phrase]:
    """With perfect play from the first lead, and then after the cards that were played."""
    yield joined(" ", [could_it_make(perfect), _figures(perfect.start)])
    if not perfect.played:
        return
    now = perfect.played[-1]
    if perfect.so_far.over:
        fate = _("As played, it was made.") if now.made else _("As played, it failed.")
    else:
        fate = _("From here it can be made.") if now.made else _("From here it can be beaten.")
    yield joined(" ", [fate, _figures(now)])


def _turning_point(card: PlayedCard, own_seat: int | None) -> Phrase:
    player = who(card.seat - 1, own_seat)
    terms = {"trick": card.trick, "who": player, "card": card_text(card.card), "best": either(card.best)}
    if card.made:
        return _("In trick {trick}, {who} let the contract make with {card}; {best} would have beaten it.", **terms)
    return _("In trick {trick}, {who} lost the contract with {card}; {best} would have made it.", **terms)


def turning_points(perfect: Perfect, own_seat: int | None = None) -> list[Phrase]:
    """The cards at which the deal was won and lost. With `own_seat`, players are also named as seen from there."""
    return [_turning_point(card, own_seat) for card in perfect.played if card.decisive]


def luck_sentence(advice: ReviewedCard) -> Phrase | None:
    """None for a card that lost nothing and was no mistake."""
    assert advice.question
    seen = advice.hindsight
    terms = {"trick": len(advice.play.tricks.tricks) + 1, "card": card_text(advice.question.card)}
    if seen.luck == "good":
        return _(
            "Trick {trick}: you got away with {card}. It was a mistake, but lost nothing as the cards lay.", **terms
        )
    if not seen.loss:
        return None
    terms |= {"loss": seen.loss, "best": either(seen.best)}
    if seen.luck == "bad":
        return _("Trick {trick}: bad luck. {card} was good on what you knew, but lost {loss} against {best}.", **terms)
    return _("Trick {trick}: {card} could be bettered on what you knew, and it lost {loss} against {best}.", **terms)
