"""Why the best call is best, and why the one asked about is not."""

from advisor.answer.advice import Advice
from advisor.answer.rows import CallRow, Ground, Reason
from advisor.game.calls import Word
from advisor.language import _
from advisor.wording.calls.deception import gain_of, if_last_text
from advisor.wording.figures import signed
from advisor.wording.spelling import CallText, Percent, call_text

# Smaller gaps may print as none: in points, and in the chance of winning the match.
_PLAIN_GAP, _PLAIN_WIN_GAP = 1, 0.01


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
    choice, auction, best = advice.choice, advice.situation.auction, call_text(advice.best)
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


def _is_worse_as_last(row: CallRow, best: CallRow) -> bool:
    if row.win_chance_if_last is None or best.win_chance_if_last is None:
        return (best.net_if_last or 0) - (row.net_if_last or 0) >= _PLAIN_GAP
    return best.win_chance_if_last - row.win_chance_if_last >= _PLAIN_WIN_GAP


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
    """A part of merit in which a call that costs something is behind the best."""
    best = advice.call(advice.best)
    is_behind = gain_of(advice, row) < 0
    if not is_behind and not _is_worse_as_last(row, best):
        text = _("The gain of {call} rests on drawing a coinche that fails.", call=call_text(row.call))
        return Reason("lure", text)
    if advice.bluffs or not _is_worse_as_last(row, best):
        return _by_the_means(row, best)
    terms = {"risk": if_last_text(row), "honest": if_last_text(best)}
    return Reason("lower-if-last", _("If nobody bids again, {risk}, where {honest}.", **terms))
