"""Each claim about two cards, in a player's words."""

from advisor.answer.contrast import Claim, precision
from advisor.game.cards import Card
from advisor.language import Phrase, _, joined
from advisor.wording.spelling import CardText, Percent


def _chance_text(chance: float, deals: int | None) -> Phrase | str:
    """Part of the deals cannot show that something is certain."""
    if deals is None:
        return Percent(chance)
    step = precision(deals)
    rounded = round(chance / step) * step
    return f"<{step:.0%}" if rounded < step else f">{1 - step:.0%}" if rounded > 1 - step / 2 else f"{rounded:.0%}"


def _about_points(claim: Claim, best: Card, other: Card) -> Phrase:
    terms = {"best": CardText(best), "other": CardText(other)}
    if claim.code == "cheap-loss":
        return _(
            "They would take {other} {chance} of the time, so give them the cheaper {best}.",
            chance=Percent(claim.otherwise),
            **terms,
        )
    return _(
        "Partner takes this trick {chance} of the time, and {best} gives it more points than {other}.",
        chance=Percent(claim.chance),
        **terms,
    )


def _sentences(**terms: object) -> dict[str, Phrase]:
    """Each ends with how often its event comes after the best card."""
    return {
        "takes-trick": _("With {best} your side takes this trick {chance} of the time", **terms),
        "needed-trick": _("The contract needs this trick, and with {best} you get it {chance} of the time", **terms),
        "setting-trick": _("This trick can beat the contract, and {best} gets it {chance} of the time", **terms),
        "keeps-lead": _("{best} keeps the lead {chance} of the time", **terms),
        "partners-suit": _("{best} finds partner's suit: partner wins the trick {chance} of the time", **terms),
        "partner-ruffs": _("Partner ruffs {best} {chance} of the time", **terms),
        "avoids-ruff": _("Do not lead into a ruff: they ruff {best} {chance} of the time", **terms),
        "forces": _("{best} forces them to spend a trump {chance} of the time", **terms),
        "draws-trumps": _("{best} draws their trumps: they then get a ruff {chance} of the time", **terms),
        "stops-ruff": _("After {best} they get a ruff {chance} of the time", **terms),
        "keeps-trump": _("Keep your trump for a ruff: after {best} you get one {chance} of the time", **terms),
        "ruff-later": _("After {best} you get a ruff {chance} of the time", **terms),
        "ruff-for-partner": _("After {best} partner gets a ruff {chance} of the time", **terms),
        "singleton": _("{best} is your last of its suit, which you then ruff {chance} of the time", **terms),
        "shortens-suit": _("{best} shortens its suit, which you then ruff {chance} of the time", **terms),
        "cashes": _("Play {best} before they can ruff it: it is ruffed {chance} of the time", **terms),
        "wins-now": _("Use {best} while it can win: now it takes a trick {chance} of the time", **terms),
        "banks-points": _("{best} is safest now: they capture it {chance} of the time", **terms),
        "makes-master": _("After {best} your {card} is the master {chance} of the time", **terms),
        "keeps-winner": _("Keep {card} for later: it then takes a trick {chance} of the time", **terms),
        "keeps-guard": _("Keep {other} to guard {card}, which then takes a trick {chance} of the time", **terms),
        "spares-guard": _("{best} lets you keep {card} guarded: it wins a later round {chance} of the time", **terms),
        "leads-away": _("Do not lead away from {card}: after {best} it takes a trick {chance} of the time", **terms),
        "sets-up": _("{best} sets up your {card}, which then takes a trick {chance} of the time", **terms),
        "later-trick": _("After {best} your {card} takes a trick {chance} of the time", **terms),
        "saves-card": _("{best} saves your {card}: they then capture it {chance} of the time", **terms),
        "catches-card": _("After {best} your side captures their {card} {chance} of the time", **terms),
        "spares-partner": _("After {best} partner loses {card} to them {chance} of the time", **terms),
        "draws-high-trump": _("{best} draws their trumps, and your side captures {card} {chance} of the time", **terms),
        "last-trick": _("After {best} your side takes the last trick {chance} of the time", **terms),
        "loses-early": _("Give up {best} now, and your side takes the last trick {chance} of the time", **terms),
        "plays-for-capot": _("After {best} your side takes every trick {chance} of the time", **terms),
        "stops-capot": _("After {best} they take every trick {chance} of the time", **terms),
    }


def claim_text(claim: Claim, best: Card, other: Card) -> Phrase:
    if claim.code in ("cheap-loss", "points-to-partner"):
        return _about_points(claim, best, other)
    terms = {
        "best": CardText(best),
        "other": CardText(other),
        "card": CardText(claim.card or best),
        "chance": _chance_text(claim.chance, claim.deals),
    }
    if claim.code == "makes-master" and claim.card == other:
        return _("Play {best} and keep {card}, which is then the master {chance} of the time.", **terms)
    if claim.code == "wins-cheaply":
        return _("{best} is enough for this trick, and {card} then takes another: {chance} of the time.", **terms)
    if claim.code == "leaves-to-partner":
        return _("Leave this trick to partner, and {card} takes another: {chance} of the time.", **terms)
    otherwise = _chance_text(claim.otherwise, claim.deals)
    if claim.code == "leads-into":
        return _(
            "Leading {other} sets up their {card}: it wins {otherwise} of the time, and {chance} after {best}.",
            otherwise=otherwise,
            **terms,
        )
    if claim.card == other:
        against = _("against {otherwise} if you play it now.", otherwise=otherwise)
    else:
        against = _("against {otherwise} if you play {other}.", otherwise=otherwise, other=CardText(other))
    return joined(", ", [_sentences(**terms)[claim.code], against])
