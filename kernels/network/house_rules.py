"""The rules as the network is told them, and the range of each that it was trained on."""

from typing import NamedTuple


class HouseRules(NamedTuple):
    """Bonuses are in tens."""

    min_bid: int
    max_bid: int
    max_capot: int
    jumps: int
    passes_to_end: int
    no_trump: int
    made_on_rounded: int
    multiplier: int
    coinched: int
    surcoinched: int
    no_trump_multiplier: int
    no_trump_coinched: int
    no_trump_surcoinched: int
    terz: int
    fifty: int
    hundred: int
    best_carre: int
    belote: int
    eight_card_run: int  # beyond a run of five
    undertrump: int
    beat_trump_lead: int
    needs_a_trick: int
    belote_always: int
    belote_stays: int
    eights_cancel: int
    carre_cards_in_sequences: int
    rounds_remainder: int
    rounds_for_defenders: int
    contract_wins_match: int

    def beyond_training(self) -> list[str]:
        return [name for name, value in self._asdict().items() if value != TRAINED[name].clamp(value)]

    def as_inputs(self, one: int) -> list[int]:
        """The network's inputs: 0 under the usual rules, spanning `one`, and clipped to the trained range."""
        spans = (TRAINED[name] for name in self._fields)
        return [
            one * (span.clamp(value) - span.usual) // max(span.most - span.least, 1)
            for span, value in zip(spans, self, strict=True)
        ]


class Span(NamedTuple):
    least: int
    usual: int
    most: int

    def clamp(self, value: int) -> int:
        return min(max(value, self.least), self.most)


TRAINED = {
    "min_bid": Span(6, 8, 10),
    "max_bid": Span(16, 24, 100),
    "max_capot": Span(25, 25, 100),
    "jumps": Span(0, 1, 1),
    "passes_to_end": Span(3, 3, 4),
    "no_trump": Span(0, 1, 1),
    "made_on_rounded": Span(0, 0, 1),
    "multiplier": Span(1, 1, 1),
    "coinched": Span(2, 2, 3),
    "surcoinched": Span(3, 4, 6),
    "no_trump_multiplier": Span(1, 2, 2),
    "no_trump_coinched": Span(2, 4, 4),
    "no_trump_surcoinched": Span(3, 8, 8),
    "terz": Span(0, 2, 3),
    "fifty": Span(0, 5, 6),
    "hundred": Span(0, 10, 12),
    "best_carre": Span(0, 20, 25),
    "belote": Span(0, 2, 4),
    "eight_card_run": Span(-12, 0, 50),
    "undertrump": Span(0, 0, 1),
    "beat_trump_lead": Span(0, 1, 1),
    "needs_a_trick": Span(0, 0, 1),
    "belote_always": Span(0, 1, 1),
    "belote_stays": Span(0, 0, 1),
    "eights_cancel": Span(0, 0, 1),
    "carre_cards_in_sequences": Span(0, 0, 1),
    "rounds_remainder": Span(0, 0, 1),
    "rounds_for_defenders": Span(0, 0, 1),
    "contract_wins_match": Span(0, 0, 1),
}
