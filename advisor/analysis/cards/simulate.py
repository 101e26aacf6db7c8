"""From a question about a card to its advice."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from advisor.analysis.cards.beliefs import believed
from advisor.analysis.cards.contrast import Comparison
from advisor.analysis.cards.field import CardField
from advisor.analysis.cards.run import CardRun, LayoutTotals, LineTotals, Sample
from advisor.analysis.caveats import auction_caveats
from advisor.analysis.hands.hidden import possible_deals
from advisor.analysis.racing.estimates import Estimates
from advisor.analysis.racing.ledger import Ledger
from advisor.analysis.racing.prices import Prices
from advisor.analysis.racing.race import Progress, race
from advisor.analysis.racing.sums import ChoiceTotals, added
from advisor.answer.cards import CardAdvice, CardFindings, CardRow, TrickChances
from advisor.game.cards import Card
from advisor.game.scoring import CARD_POINTS
from advisor.game.seats import SEATS
from advisor.question.card_play import CardPlay
from advisor.question.sampling import Chunk, Sampling
from kernels.play.replay import OFF_POLICY
from kernels.results.census import Moments
from kernels.results.match import CERTAIN

# With no more layouts than this, all are gone through. The last three tricks never have more.
MOST_EXACT = 1680

# With this many tricks left or fewer, the rest is solved. With more, it is solved only if every layout can be.
SOLVED_TRICKS = 6

# By the tricks that are left, how many deals are solved together. None takes longer than an answer on a call.
LAYOUTS_TO_SOLVE = {1: 4096, 2: 4096, 3: 4096, 4: 4096, 5: 1024, 6: 512, 7: 16, 8: 2}

# Where the maxims play on, a reason rests on about a tenth of the deals, within these bounds.
_FEWEST_TO_EXPLAIN = 256
_MOST_TO_EXPLAIN = 4096


class _Found(NamedTuple):
    prices: Prices[Card]
    best: int
    layouts: LayoutTotals
    lines: Mapping[Card, LineTotals]
    deals: int
    sample: Sample | None = None  # the first, if it was kept


def _by_sampling(run: CardRun, field: CardField, sampling: Sampling, progress: Progress | None) -> _Found:
    run.prepare_to_draw(sampling)
    ledger = Ledger(run, sampling)
    standing = race(field, ledger, sampling, progress or (lambda _share: None))
    return _Found(standing.prices, standing.best, ledger.totals, ledger.sequels, ledger.deals)


def _prices(cards: Sequence[Card], totals: ChoiceTotals, exact: bool = False) -> Prices[Card]:
    def estimates(sums: Moments, unit: int = 1) -> Estimates:
        no_error = np.zeros((len(cards), len(cards)))
        return Estimates(sums.first / sums.weight / unit, no_error) if exact else Estimates.of(sums, unit)

    return Prices(cards, estimates(totals.nets), totals.wins and estimates(totals.wins, CERTAIN))


def _exactly(run: CardRun, field: CardField, layouts: int, threads: int | None) -> _Found:
    """Without `threads` to solve on, the maxims play on."""
    sample = run.every_deal()
    cards = field.first
    if threads:
        run.solve(sample, cards, threads)
    prices = _prices(cards, run.choice_totals(sample, cards), exact=True)
    lines = {card: run.sequel_totals(sample, card) for card in cards}
    return _Found(prices, field.best(prices, lines), run.deal_totals(sample), lines, layouts, sample)


def _by_solving(run: CardRun, field: CardField, sampling: Sampling, size: int, progress: Progress | None) -> _Found:
    """The deals of a chunk are played together, so chunks are all as large as the budget allows. A default has one."""
    run.prepare_to_draw(sampling)
    cards = field.first
    deals = min(size, sampling.deals) if sampling.is_default else sampling.deals
    totals: tuple[ChoiceTotals, LayoutTotals, list[LineTotals]] | None = None
    kept: Sample | None = None
    for stream, start in enumerate(range(0, deals, size)):
        sample = run.sample(Chunk(stream, min(size, deals - start)))
        run.solve(sample, cards, sampling.threads)
        kept = kept or sample
        before = totals or (None, None, None)
        earlier_lines: Sequence[LineTotals | None] = before[2] or [None for _card in cards]
        totals = (
            added(before[0], run.choice_totals(sample, cards)),
            added(before[1], run.deal_totals(sample)),
            [added(so_far, run.sequel_totals(sample, card)) for so_far, card in zip(earlier_lines, cards, strict=True)],
        )
        prices = _prices(cards, totals[0])
        done = start + sample.count
        if progress:
            progress(done / deals)
        if sampling.error and prices.nets.errors().max() <= sampling.error:
            break
    assert totals
    lines = dict(zip(cards, totals[2], strict=True))
    return _Found(prices, field.best(prices, lines), totals[1], lines, done, kept)


def _rows(play: CardPlay, found: _Found) -> Iterator[CardRow]:
    figures = found.prices.figures(found.best)
    weight = float(found.layouts.weight)
    for place in found.prices.as_listed(found.best, found.prices.choices):
        equals = play.choices[place]
        line = found.lines[found.prices.choices[place]]
        declarers_points = float(line.card_points) / weight
        for card in equals:
            yield CardRow(
                card=str(card),
                equals=tuple(str(other) for other in equals if other != card),
                make_chance=float(line.made) / weight,
                card_points=declarers_points if play.we_declare else CARD_POINTS - declarers_points,
                **{name: column[place].item() for name, column in figures.items()},
            )


def _trick_chances(play: CardPlay, line: LineTotals) -> TrickChances:
    players = [play.situation.name_of((play.tricks.trick.leader + place) % SEATS) for place in range(SEATS)]
    chances = line.winners / line.winners.sum()
    return TrickChances(*(dict(zip(players, row.tolist(), strict=True)) for row in (chances.sum(axis=0), chances[1])))


def advise_on_card(
    play: CardPlay,
    sampling: Sampling,
    asked: Card | None = None,
    progress: Progress | None = None,
    off_policy: float = OFF_POLICY,
    explain: bool = False,
) -> CardAdvice:
    """Price each legal card. It must be our turn. Raises `InputError` if no deal fits."""
    situation = believed(play)
    run = CardRun(play, situation, off_policy)
    layouts = possible_deals(situation)
    exact = layouts <= MOST_EXACT
    budget = LAYOUTS_TO_SOLVE[len(play.hand)]
    is_solved = len(play.hand) <= SOLVED_TRICKS or layouts <= budget
    field = CardField(play, run.point_value, is_solved)
    if exact:
        found = _exactly(run, field, layouts, sampling.threads if is_solved else None)
    elif is_solved:
        found = _by_solving(run, field, sampling, budget, progress)
    else:
        found = _by_sampling(run, field, sampling, progress)
    weight, square, holdings, bonuses = found.layouts
    findings = CardFindings(
        rows=tuple(_rows(play, found)),
        exact=exact,
        deals=found.deals,
        effective_deals=float(found.deals if exact else weight * weight / square),
        holdings=(holdings / weight).tolist(),
        bonuses={10 * int(tens): float(bonuses[tens] / weight) for tens in np.flatnonzero(bonuses)},
        tricks={str(card): _trick_chances(play, found.lines[equals[0]]) for equals in play.choices for card in equals},
        warnings=auction_caveats(situation.rules, 0) if situation.auction and situation.auction.calls else (),
    )
    advice = CardAdvice(play, sampling.seed, findings, asked)
    if explain and advice.rival:
        deals = min(max(found.deals // 10, _FEWEST_TO_EXPLAIN), _MOST_TO_EXPLAIN)
        sample = found.sample or run.sample(Chunk(0, deals))
        advice.contrast = Comparison(run, sample, advice).contrast()
    return advice
