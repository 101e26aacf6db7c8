"""Why the best call is best, and why the one asked about is not."""

from advisor.answer.advice import Advice
from advisor.answer.grades import deciding_cost
from advisor.answer.rows import CallRow, Ground, Reason
from advisor.game.calls import Word
from advisor.language import _
from advisor.wording.calls.deception import gain_of, if_last_text
from advisor.wording.figures import signed
from advisor.wording.spelling import CallText, Percent, call_text

# A smaller gap may print as none. It is in points, or in hundredths of the chance of winning the match.
_PLAIN_GAP = 1


def _without_auction(advice: Advice) -> Reason:
    if advice.best == str(Word.PASS):
        return Reason("highest", _("No opening bid scores more than it loses."))
    terms = {"best": call_text(advice.best), "net": signed(advice.contract(advice.best).net, 1)}
    return Reason("highest", _("On average, {best} scores best: {net} points.", **terms))


def _highest(best: CallRow) -> Reason:
    name = call_text(best.call)
    if best.win_chance is None:
        text = _("On average, {best} scores best: {net} points.", best=name, net=signed(best.net, 1))
    else:
        text = _("Your best chance of the match is with {best}: {chance}.", best=name, chance=Percent(best.win_chance))
    return Reason("highest", text)


def choice_reason(advice: Advice) -> Reason:
    """The ground that the choice gave, in words."""
    choice = advice.choice
    auction = advice.situation.auction
    best = call_text(advice.best)
    if choice is None or auction is None:
        return _without_auction(advice)
    if not auction.has_choice:
        return Reason("forced", _("It is your only legal call."))
    if choice.ground is Ground.USUAL:
        return Reason("usual", _("Of the calls that are about as good, partner expects {best}.", best=best))
    if choice.rival is None:
        return _highest(advice.call(advice.best))
    if choice.ground is Ground.NO_LURE:
        return Reason("no-lure", _("Without counting on a coinche that fails, {best} does best.", best=best))
    text = _("{best} does better than {rival} if nobody bids again.", best=best, rival=CallText(choice.rival))
    return Reason("if-last", text)


def _loss_as_last(row: CallRow, best: CallRow) -> float:
    if row.win_chance_if_last is None or best.win_chance_if_last is None:
        return (best.net_if_last or 0) - (row.net_if_last or 0)
    return 100 * (best.win_chance_if_last - row.win_chance_if_last)


def _by_the_means(row: CallRow, best: CallRow) -> Reason:
    terms = {"call": call_text(row.call), "best": call_text(best.call)}
    if row.win_chance is None or best.win_chance is None:
        nets = {"net": signed(row.net, 1), "more": signed(best.net, 1)}
        text = _("With the bidding played out, {call} is worth {net} and {best} {more}.", **terms, **nets)
    else:
        chances = {"chance": f"{row.win_chance:.1%}", "more": f"{best.win_chance:.1%}"}
        text = _("You win the match {chance} of the time after {call}, and {more} after {best}.", **terms, **chances)
    return Reason("lower-mean", text)


def shortfall_reason(advice: Advice, row: CallRow) -> Reason:
    """A part of merit in which a call is far enough behind the best to account for its cost."""
    best = advice.call(advice.best)
    cost = deciding_cost(row)[0]
    if not advice.bluffs and _loss_as_last(row, best) >= max(cost, _PLAIN_GAP):
        terms = {"risk": if_last_text(row), "honest": if_last_text(best)}
        return Reason("lower-if-last", _("If nobody bids again, {risk}, where {honest}.", **terms))
    if advice.bluffs or -gain_of(advice, row) >= cost / 2:
        return _by_the_means(row, best)
    return Reason("lure", _("The gain of {call} rests on drawing a coinche that fails.", call=call_text(row.call)))
