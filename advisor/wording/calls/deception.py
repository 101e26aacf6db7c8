"""Why a call that scores more than the best is not advised: it deceives, or it is only as good."""

from collections.abc import Iterator

from advisor.answer.advice import Advice
from advisor.answer.rows import CallRow, Ground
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
    """The word for a trap or a bluff. A deceptive call that gains nothing is neither: it is only a poor call."""
    if not row.deceptive or (row.call != advice.best and gain_of(advice, row) <= 0):
        return None
    return _("trap") if _understates(advice, row) else _("bluff")


def _if_last(row: CallRow) -> Phrase:
    if row.win_chance_if_last is None:
        return _("{call} nets {net}", call=call_text(row.call), net=signed(row.net_if_last or 0))
    return _(
        "{call} wins the match {chance} of the time", call=call_text(row.call), chance=Percent(row.win_chance_if_last)
    )


def _warning(advice: Advice, row: CallRow) -> Phrase:
    terms = {"call": call_text(row.call), "kind": deception(advice, row), "risk": _if_last(row)}
    if row.call == advice.best:
        return _("{call} is a {kind}, and misleads partner too: if nobody bids again, {risk}.", **terms)
    return _(
        "As a {kind}, {call} would gain {gain} at a table that believes it. It misleads partner too, and if nobody "
        "bids again, {risk}, where {honest}.",
        gain=amount_text(gain_of(advice, row), row.win_chance is not None),
        honest=_if_last(advice.call(advice.best)),
        **terms,
    )


def deception_lines(advice: Advice) -> Iterator[Phrase]:
    """Lines on a trap or a bluff: the call asked about if it seems about as good, or else the one that gains most."""
    asked = advice.question
    if asked and asked.deceptive and asked.verdict != "no" and not deception(advice, asked):
        yield _(
            "{call} holds up only while the bidding goes on. It misleads partner, and if nobody bids again, {risk}, "
            "where {honest}.",
            call=call_text(asked.call),
            risk=_if_last(asked),
            honest=_if_last(advice.call(advice.best)),
        )
    else:
        rows = [row for row in (asked, *(advice.calls or ())) if row and deception(advice, row)]
        yield from (_warning(advice, row) for row in rows[:1])


def preference(advice: Advice, row: CallRow) -> Phrase | None:
    """Why the best call is preferred to this one, if this is its rival."""
    if advice.choice is None or str(advice.choice.rival) != row.call:
        return None
    best = call_text(advice.best)
    return {
        Ground.USUAL: _("{best} is the far more usual call", best=best),
        Ground.IF_LAST: _("{best} scores more if nobody bids again", best=best),
        Ground.NO_LURE: _("{best} does not count on drawing a coinche", best=best),
    }[advice.choice.ground]
