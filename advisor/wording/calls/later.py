"""What to do if the opponents bid again, in words that cannot be taken for advice on this call."""

from advisor.answer.advice import Advice
from advisor.answer.plan import Plan, plan
from advisor.language import Phrase, _
from advisor.wording.spelling import CallText, call_text


def _steps(later: Plan) -> Phrase | None:
    compete, coinche = (call_text(bid) if bid else None for bid in (later.compete_to, later.coinche_from))
    if compete and coinche:
        return _("compete up to {own}, and coinche {theirs} or higher", own=compete, theirs=coinche)
    if compete:
        return _("compete up to {own}", own=compete)
    if later.lets_play and coinche:
        return _("let them play, but coinche {theirs} or higher", theirs=coinche)
    if later.lets_play:
        return _("let them play")
    return _("coinche {theirs} or higher", theirs=coinche) if coinche else None


def later_line(advice: Advice) -> Phrase | None:
    if (later := plan(advice)) is None or (steps := _steps(later)) is None:
        return None
    terms = {"bid": CallText(later.over), "steps": steps}
    if advice.situation.match_score:
        return _("If they later bid over {bid}, then on points alone: {steps}.", **terms)
    return _("If they later bid over {bid}: {steps}.", **terms)
