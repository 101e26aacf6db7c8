"""The question, as it was understood."""

from collections.abc import Iterator
from dataclasses import dataclass

from advisor.game.cards import WRITTEN_RANKS, Strain
from advisor.game.conditions import Combination, Condition, Count, Lacks
from advisor.game.rules import Rules
from advisor.game.seats import OTHERS
from advisor.language import Phrase, _, joined
from advisor.question.situation import Situation
from advisor.wording.spelling import CardText, HandText, PlayerName, StrainText, calls_text, labelled


@dataclass(frozen=True)
class ConditionText(Phrase):
    condition: Condition

    def in_language(self, language: str) -> str:
        is_as_typed = language == "en" and not isinstance(self.condition, Lacks)
        return str(self) if is_as_typed else _in_words(self.condition).in_language(language)

    def __str__(self) -> str:
        return str(self.condition)


@dataclass(frozen=True)
class _Ranks(Phrase):
    """A rank in the plural."""

    rank: str

    def in_language(self, language: str) -> str:
        names = _("aces tens kings queens jacks nines eights sevens").in_language(language).split()
        return names[WRITTEN_RANKS.index(self.rank)]

    def __str__(self) -> str:
        return self.in_language("en")


def _in_words(condition: Condition) -> Phrase:
    if isinstance(condition, Lacks):
        return _("no {what}", what=CardText(condition.card))
    if isinstance(condition, Count):
        kind = StrainText(condition.kind) if isinstance(condition.kind, Strain) else _Ranks(condition.kind)
        return _("{amount} {kind}", amount=condition.amount, kind=kind) if condition.most else _("no {what}", what=kind)
    name = {
        Combination.TERZ: _("terz"),
        Combination.FIFTY: _("fifty"),
        Combination.HUNDRED: _("hundred"),
        Combination.CARRE: _("carré"),
        Combination.BELOTE: _("belote"),
        Combination.ANY: _("declarations"),
    }[condition.combination]
    what = name if condition.suit is None else joined(" ", [name, StrainText(condition.suit)])
    return what if condition.held else _("no {what}", what=what)


def rules_name(rules: Rules) -> str:
    changed = rules.to_dict()
    return str(changed.pop("base")) + (f" + {', '.join(changed)}" if changed else "")


def table_name(table: object) -> Phrase:
    """The name to print for an answer's `table`."""
    return _("table: {name}", name=table if isinstance(table, str) else _("your own"))


def known_lines(situation: Situation) -> Iterator[Phrase]:
    """All but the auction."""
    name = rules_name(situation.rules)
    parts = [HandText(situation.hand), _("seat {seat}", seat=situation.seat + 1), _("rules: {name}", name=name)]
    if situation.auction and situation.table.name != "mixed":
        parts.append(table_name(situation.table.name))
    if situation.match_score:
        parts.append(_("match {ours}:{theirs}", ours=situation.match_score[0], theirs=situation.match_score[1]))
    yield labelled(_("Hand"), joined(" · ", parts))
    for other in OTHERS:
        cards = [HandText(situation.known[other])] if other in situation.known else []
        if facts := [*cards, *map(ConditionText, situation.conditions.get(other, ()))]:
            yield labelled(PlayerName(other), joined(", ", facts))


def situation_lines(situation: Situation, most_calls: int | None = None) -> Iterator[Phrase]:
    yield from known_lines(situation)
    if situation.auction and situation.auction.calls:
        calls = situation.auction.calls
        last = calls[-most_calls:] if most_calls else calls
        yield labelled(_("Auction"), joined("", ["... " * (last != calls), calls_text(last)]))
