"""Why the best card is better than another, in a line. Every figure is the simulation's own."""

from advisor.answer.cards import POINTS_GAP, CardAdvice
from advisor.answer.rows import Reason
from advisor.language import Phrase, _, joined
from advisor.wording.calls.sentences import costs_nothing
from advisor.wording.cards.claims import claim_text
from advisor.wording.spelling import Percent, card_text

# Chances of making that are nearer are not told apart.
_WORTH_TELLING = 0.02


def _tie(advice: CardAdvice) -> Phrase:
    if advice.cards[0].win_chance is not None and max(abs(row.cost) for row in advice.cards) >= POINTS_GAP:
        return _("No card changes the chance of winning the match by much.")
    return _("Every card scores the same.") if advice.rival else _("It makes no difference which card you play.")


def _difference(advice: CardAdvice) -> Reason:
    assert advice.rival
    best = card_text(advice.best)
    other = card_text(advice.rival.card)
    if claim := advice.contrast and advice.contrast.claim:
        return Reason(claim.code, claim_text(claim, best.card, other.card))
    gain = advice.cards[0].card_points - advice.rival.card_points
    if gain < POINTS_GAP:
        return Reason("better-placed", _("No one thing tells {card} from {other}.", card=best, other=other))
    text = _(
        "Playing {card} now brings {gain} more card points than {other}, on average.",
        card=best,
        other=other,
        gain=f"{gain:.1f}",
    )
    return Reason("more-points", text)


def reason(advice: CardAdvice) -> Reason:
    if len(advice.play.choices) == 1:
        text = _("It is your only legal card.") if len(advice.cards) == 1 else _("Your legal cards are equals.")
        return Reason("forced", text)
    if advice.rival is None:
        return Reason("no-difference", _tie(advice))
    found = _difference(advice)
    return Reason(found.code, joined(" ", [_tie(advice), found.text])) if costs_nothing(advice.rival) else found


def chance_line(advice: CardAdvice) -> Phrase:
    best = advice.cards[0]
    rival = advice.rival
    if rival is None or abs(rival.make_chance - best.make_chance) < _WORTH_TELLING:
        return _("The contract makes {chance} of the time.", chance=Percent(best.make_chance))
    terms = {"card": card_text(best.card), "other": card_text(rival.card), "otherwise": Percent(rival.make_chance)}
    return _(
        "The contract makes {chance} of the time after {card}, and {otherwise} after {other}.",
        chance=Percent(best.make_chance),
        **terms,
    )
