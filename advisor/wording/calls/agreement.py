"""Why the best call is best, where a table seems to point to another."""

from advisor.answer.advice import Advice
from advisor.answer.rows import CallRow
from advisor.game.calls import Word
from advisor.language import Phrase, _
from advisor.wording.calls.useful import useful_calls
from advisor.wording.spelling import Percent, call_text

# A smaller gap in points is not one that a reader would hold against the best call.
_PLAIN_GAP = 1


def _loses_match_more(row: CallRow, best: CallRow) -> bool:
    return row.win_chance is not None and best.win_chance is not None and row.win_chance < best.win_chance


def _match_line(advice: Advice, row: CallRow) -> Phrase:
    terms = {"call": call_text(row.call), "best": call_text(advice.best)}
    return _("On points alone {call} would be better, but {best} wins the match more often.", **terms)


def _coinche_line(advice: Advice) -> Phrase | None:
    """A line of explanation, if the figures of their contract put the pass and the coinche the other way round."""
    auction = advice.situation.auction
    passes = advice.best == str(Word.PASS)
    if not (auction and advice.limits) or auction.ours or not (passes or advice.best == str(Word.COINCHE)):
        return None
    standing = next(row for row in advice.their_contracts if row.contract == str(auction.bid))
    if (standing.net_coinched > standing.net) != passes:
        return None
    best = advice.call(advice.best)
    other = advice.call(Word.COINCHE if passes else Word.PASS)
    if other.net > best.net and _loses_match_more(other, best):
        return _match_line(advice, other)
    if other.net > best.net or abs(standing.net_coinched - standing.net) < _PLAIN_GAP:
        return None
    if auction.after(Word.PASS).over:
        if passes:
            return _("A coinche would pay, but for the risk of a surcoinche.")
        return _("The coinche gains only because they may surcoinche.")
    goes_on = Percent(1 - advice.sequels[str(Word.PASS)].stands)
    if passes:
        return _(
            "A coinche would pay if the bidding were over, but waiting is better: it goes on {chance} of the time.",
            chance=goes_on,
        )
    return _(
        "The coinche gains by ending the bidding, which after a pass goes on {chance} of the time.", chance=goes_on
    )


def against_the_tables(advice: Advice) -> Phrase | None:
    if not advice.calls:
        return None
    best = advice.call(advice.best)
    richer = [row for row in useful_calls(advice) if row.net > best.net + _PLAIN_GAP and _loses_match_more(row, best)]
    return _coinche_line(advice) or (_match_line(advice, max(richer, key=lambda row: row.net)) if richer else None)
