"""What to do if the opponents bid again, in words that cannot be taken for advice on this call."""

from advisor.answer.advice import Advice
from advisor.answer.plan import Plan, plan
from advisor.language import say
from advisor.render.spelling import call_text


def _steps(later: Plan) -> str | None:
    compete, coinche = (bid and call_text(bid) for bid in (later.compete_to, later.coinche_from))
    if compete and coinche:
        return say("compete up to {own}, and coinche {theirs} or higher", own=compete, theirs=coinche)
    if compete:
        return say("compete up to {own}", own=compete)
    if later.lets_play and coinche:
        return say("let them play, but coinche {theirs} or higher", theirs=coinche)
    if later.lets_play:
        return say("let them play")
    return say("coinche {theirs} or higher", theirs=coinche) if coinche else None


def later_line(advice: Advice) -> str | None:
    if (later := plan(advice)) is None or (steps := _steps(later)) is None:
        return None
    terms = {"bid": call_text(str(later.over)), "steps": steps}
    if advice.situation.match_score:
        return say("If they later bid over {bid}, then on points alone: {steps}.", **terms)
    return say("If they later bid over {bid}: {steps}.", **terms)
