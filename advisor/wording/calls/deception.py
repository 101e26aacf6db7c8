"""What a trap or a bluff gains, and what it risks."""

from advisor.answer.advice import Advice
from advisor.answer.grades import CLOSE, deciding_cost
from advisor.answer.rows import CallRow, Reason
from advisor.game.calls import Bid, Word
from advisor.language import Phrase, _
from advisor.notation import parse_call
from advisor.wording.figures import signed
from advisor.wording.spelling import Percent, call_text

_FAR_MORE = 5  # points


def gain_of(advice: Advice, row: CallRow) -> float:
    """Over the best call: in points, or in hundredths of the chance of winning the match."""
    best = advice.call(advice.best) if advice.calls else row
    if row.win_chance is None or best.win_chance is None:
        return row.net - best.net
    return 100 * (row.win_chance - best.win_chance)


def amount_text(amount: float, in_match: bool) -> Phrase:
    figure = f"{amount:.1f}"
    return _("{figure} wins in 100", figure=figure) if in_match else _("{figure} points", figure=figure)


def _understates(advice: Advice, row: CallRow) -> bool:
    """True of a pass, and of a bid whose own strain has a level that pays far more."""
    call = parse_call(row.call, advice.situation.rules)
    if not isinstance(call, Bid):
        return call is Word.PASS
    higher = (each.net for each in advice.contracts if each.strain == call.strain.name and each.level > call.level)
    return any(net > advice.contract(call).net + _FAR_MORE for net in higher)


def deception(advice: Advice, row: CallRow) -> Phrase | None:
    """The word for a trap or a bluff. A deceptive call that costs something and gains nothing is only a poor call."""
    if not row.deceptive or (deciding_cost(row)[0] >= CLOSE and gain_of(advice, row) <= 0):
        return None
    return _("trap") if _understates(advice, row) else _("bluff")


def if_last_text(row: CallRow) -> Phrase:
    if row.win_chance_if_last is None:
        return _("{call} nets {net}", call=call_text(row.call), net=signed(row.net_if_last or 0))
    return _(
        "{call} wins the match {chance} of the time", call=call_text(row.call), chance=Percent(row.win_chance_if_last)
    )


def deception_reason(advice: Advice, row: CallRow) -> Reason | None:
    if (kind := deception(advice, row)) is None:
        return None
    terms = {"call": call_text(row.call), "kind": kind, "risk": if_last_text(row)}
    if advice.bluffs or row.call == advice.best:
        text = _("{call} is a {kind}, and misleads partner too: if nobody bids again, {risk}.", **terms)
    elif deciding_cost(row)[0] < CLOSE:
        text = _(
            "As a {kind}, {call} misleads partner too, so it is doubtful: if nobody bids again, {risk}, "
            "where {honest}.",
            honest=if_last_text(advice.call(advice.best)),
            **terms,
        )
    else:
        text = _(
            "As a {kind}, {call} misleads partner too: if nobody bids again, {risk}, where {honest}.",
            honest=if_last_text(advice.call(advice.best)),
            **terms,
        )
    return Reason("deceptive", text)
