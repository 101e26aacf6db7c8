"""What limits an answer."""

from advisor.analysis.ranking import Ranking
from advisor.answer.rows import Caveat
from advisor.language import _, counted
from advisor.question.situation import Situation

_FEW_DEALS = 1000


def known_card_caveats(situation: Situation) -> tuple[Caveat, ...]:
    if situation.possible_deals >= _FEW_DEALS:
        return ()
    text = counted(
        "The known cards leave {n} possible deal, so this is one line of play and no estimate.",
        "The known cards leave only {n} possible deals, so this is a few lines of play and no estimate.",
        situation.possible_deals,
    )
    return (Caveat("few-unseen-cards", text),)


def auction_caveats(unlikely_share: float, ranking: Ranking, trusting: Ranking) -> tuple[Caveat, ...]:
    """`trusting` is the ranking with no call doubted."""
    found = []
    if unlikely_share > 1 / 2:
        text = _("Hardly any hands would bid this way in our model, so the unseen cards are a rough guess.")
        found.append(Caveat("unlikely-auction", text))
    if ranking.question and trusting.question:
        differs = ranking.question.verdict != trusting.question.verdict
    else:
        differs = ranking.best != trusting.best
    if differs:
        text = _(
            "The verdict rests on doubt. Without it {call} comes first, but may gain only by fooling the table.",
            call=trusting.best,
        )
        if trusting.best == ranking.best:
            text = _("The verdict rests on doubt, which is held against calls that a sound player would hardly make.")
        found.append(Caveat("doubt-decides", text))
    return tuple(found)
