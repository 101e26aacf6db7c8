"""Why the best card is better than another, in a line. Every figure is the simulation's own."""

from advisor.answer.cards import CardAdvice, CardRow
from advisor.answer.grades import grade_of
from advisor.game.cards import DECK
from advisor.game.play import points, strength
from advisor.language import Phrase, _
from advisor.wording.calls.sentences import costs_nothing
from advisor.wording.spelling import CardText, Percent, card_text

_PROBABLE = 0.6

# Smaller differences are no reason: in the chances of taking a trick, of a ruff and of making, and in card points.
_TRICK_GAP, _RUFF_GAP, _MAKING_GAP, _POINTS_GAP = 0.4, 0.25, 0.1, 0.5

# Chances of making that are nearer are not told apart.
_WORTH_TELLING = 0.02

# The opponents have trumps to draw if they hold this many on average.
_SOME_TRUMPS = 0.5


class _Choice:
    """A card, and what becomes of the trick that it is played to."""

    def __init__(self, advice: CardAdvice, row: CardRow) -> None:
        trump, (self.takes, self.ruffs) = advice.play.contract.bid.strain, advice.findings.tricks[row.card]
        self.row, self.card, self.name = row, card_text(row.card).card, card_text(row.card)
        self.points, self.is_trump = points(self.card, trump), self.card.suit is trump
        self.ours, self.ruffed = self.takes["you"] + self.takes["partner"], self.ruffs["left"] + self.ruffs["right"]
        self.success = row.make_chance if advice.play.we_declare else 1 - row.make_chance


def rival_of(advice: CardAdvice) -> CardRow | None:
    """What the best is held against: the card asked about, the next that is not good, or the worst, if it loses."""
    poor = (row for row in advice.cards if grade_of(row) != "good")
    return next((row for row in (advice.question, *poor, advice.cards[-1]) if row and not costs_nothing(row)), None)


def _with_partner(advice: CardAdvice, led: _Choice) -> Phrase | None:
    """The highest card of the suit that is still out, if partner probably has it."""
    trump, chances = advice.play.contract.bid.strain, advice.inferred["partner"]
    out = [card for card in DECK if card.suit is led.card.suit and str(card) in chances]
    top = max(out, key=lambda card: strength(card, trump), default=None)
    if top is None or min(chances[str(top)], led.takes["partner"]) < _PROBABLE:
        return None
    return _("Partner probably has the {card} ({chance}).", card=CardText(top), chance=Percent(chances[str(top)]))


def _about_trumps(advice: CardAdvice, best: _Choice, other: _Choice) -> Phrase | None:
    trump = advice.play.contract.bid.strain.name
    theirs = sum(
        chance for who in ("left", "right") for card, chance in advice.inferred[who].items() if card[-1] == trump
    )
    if best.is_trump and not other.is_trump and theirs >= _SOME_TRUMPS and best.ours >= _PROBABLE:
        return _(
            "{card} draws their trumps, of which they hold {count} on average.", card=best.name, count=f"{theirs:.1f}"
        )
    if other.is_trump and not best.is_trump and theirs < 1 - _PROBABLE:
        return _("They probably have no trumps to draw.") if theirs else _("They have no trumps to draw.")
    return None


def _for_lead(advice: CardAdvice, best: _Choice, other: _Choice) -> Phrase | None:
    if best.ruffs["partner"] - other.ruffs["partner"] >= _RUFF_GAP:
        return _("Partner ruffs {card} {chance} of the time.", card=best.name, chance=Percent(best.ruffs["partner"]))
    if reason := _with_partner(advice, best) or _about_trumps(advice, best, other):
        return reason
    if other.ruffed - best.ruffed >= _RUFF_GAP:
        return _("They would ruff {card} {chance} of the time.", card=other.name, chance=Percent(other.ruffed))
    if other.points > best.points and 1 - other.ours >= _PROBABLE:
        return _("They would take {card} {chance} of the time.", card=other.name, chance=Percent(1 - other.ours))
    return None


def _for_following(best: _Choice, other: _Choice) -> Phrase | None:
    if best.takes["partner"] >= _PROBABLE:
        terms = {"chance": Percent(best.takes["partner"]), "card": other.name}
        if other.takes["you"] >= _PROBABLE:
            return _("Partner takes this trick {chance} of the time, so keep {card}.", **terms)
        if best.points > other.points:
            return _("Partner takes this trick {chance} of the time, so give it points.", **terms)
    if max(best.ours, other.ours) <= 1 - _PROBABLE and best.points < other.points:
        return _("They take this trick {chance} of the time, so give it little.", chance=Percent(1 - best.ours))
    if min(best.takes["you"], other.takes["you"]) >= _PROBABLE:
        if best.points > other.points:
            return _("{card} takes the trick, and its own points are then safe.", card=best.name)
        return _("{card} is enough for this trick, and keeps {other}.", card=best.name, other=other.name)
    return None


def _by_the_trick(advice: CardAdvice, best: _Choice, other: _Choice) -> Phrase | None:
    if best.ours - other.ours < _TRICK_GAP:
        return None
    if best.success - other.success >= _MAKING_GAP and advice.play.tricks.trick.cards:
        if advice.play.we_declare:
            return _("The contract needs this trick.")
        return _("You need this trick to beat the contract.")
    terms = {"card": best.name, "chance": Percent(best.ours), "other": other.name, "less": Percent(other.ours)}
    return _("Your side takes this trick {chance} of the time with {card}, and {less} with {other}.", **terms)


def _by_later_tricks(best: _Choice, other: _Choice, is_lead: bool) -> Phrase:
    terms, gain = {"card": best.name, "other": other.name}, best.row.card_points - other.row.card_points
    if not is_lead and other.points > best.points:
        return _("{other} is worth more to you later than {card}.", **terms)
    if is_lead and best.takes["you"] >= _PROBABLE:
        return _(
            "{card} wins now {chance} of the time, and keeps the lead.", chance=Percent(best.takes["you"]), **terms
        )
    if gain >= _POINTS_GAP:
        return _(
            "Playing {card} now brings {gain} more card points than {other}, on average.", gain=f"{gain:.1f}", **terms
        )
    return _("Playing {card} now leaves you better placed for the later tricks than {other} does.", **terms)


def reason(advice: CardAdvice) -> Phrase:
    if len(advice.play.choices) == 1:
        return _("It is your only legal card.") if len(advice.cards) == 1 else _("Your legal cards are equals.")
    if (rival := rival_of(advice)) is None:
        if advice.cards[0].win_chance is not None and max(abs(row.cost) for row in advice.cards) >= _POINTS_GAP:
            return _("No card changes the chance of winning the match by much.")
        if advice.cards[0].card_points - min(row.card_points for row in advice.cards) < _POINTS_GAP:
            return _("It makes no difference which card you play.")
        return _("Every card scores the same, and {card} takes the most card points.", card=card_text(advice.best))
    best, other = _Choice(advice, advice.cards[0]), _Choice(advice, rival)
    if advice.play.tricks.trick.cards:
        found = _by_the_trick(advice, best, other) or _for_following(best, other)
    else:
        found = _for_lead(advice, best, other) or _by_the_trick(advice, best, other)
    return found or _by_later_tricks(best, other, is_lead=not advice.play.tricks.trick.cards)


def chance_line(advice: CardAdvice) -> Phrase:
    best, rival = advice.cards[0], rival_of(advice)
    if rival is None or abs(rival.make_chance - best.make_chance) < _WORTH_TELLING:
        return _("The contract makes {chance} of the time.", chance=Percent(best.make_chance))
    terms = {"card": card_text(best.card), "other": card_text(rival.card), "otherwise": Percent(rival.make_chance)}
    return _(
        "The contract makes {chance} of the time after {card}, and {otherwise} after {other}.",
        chance=Percent(best.make_chance),
        **terms,
    )
