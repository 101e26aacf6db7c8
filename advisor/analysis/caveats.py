"""What limits an answer."""

from advisor.analysis.encoding import house_rules
from advisor.analysis.hands.hidden import possible_deals
from advisor.answer.rows import Caveat
from advisor.game.rules import Rules
from advisor.language import _, counted
from advisor.question.situation import Situation

_FEW_DEALS = 1000

# The setting that each of the model's inputs comes from, where its name is another.
_SETTINGS = {
    **dict.fromkeys(("multiplier", "coinched", "surcoinched"), "multipliers"),
    **dict.fromkeys(("no_trump_multiplier", "no_trump_coinched", "no_trump_surcoinched"), "no_trump_multipliers"),
    **dict.fromkeys(("terz", "fifty", "hundred"), "sequences"),
    "best_carre": "carres",
}


def known_card_caveats(situation: Situation) -> tuple[Caveat, ...]:
    if (deals := possible_deals(situation)) >= _FEW_DEALS:
        return ()
    text = counted(
        "The known cards leave {n} possible deal, so this is one line of play and no estimate.",
        "The known cards leave only {n} possible deals, so this is a few lines of play and no estimate.",
        deals,
    )
    return (Caveat("few-unseen-cards", text),)


def auction_caveats(rules: Rules, unlikely_share: float) -> tuple[Caveat, ...]:
    found = []
    if unlikely_share > 1 / 2:
        text = _("Hardly any hands would bid this way in our model, so the unseen cards are a rough guess.")
        found.append(Caveat("unlikely-auction", text))
    if beyond := house_rules(rules).beyond_training():
        text = _(
            "The model of the table was not trained on rules like these ({settings}), so its bidding is a rough guess.",
            settings=", ".join(dict.fromkeys(_SETTINGS.get(name, name) for name in beyond)),
        )
        found.append(Caveat("unfamiliar-rules", text))
    return tuple(found)
