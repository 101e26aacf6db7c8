"""Encodes rules, players and calls as the integers that kernels take."""

from functools import lru_cache

from advisor.game.calls import Bid, Call, Word
from advisor.game.cards import RANKS
from advisor.game.habits import Habits
from advisor.game.rules import Rules
from advisor.game.scoring import EVERY_TAKEN, card_score
from advisor.game.seats import OTHERS, SEATS
from advisor.game.table import Table
from kernels.auction import habits as packing
from kernels.auction.calls import DOUBLE, PASS, bid_word
from kernels.bidders.players import STRANGER, Player
from kernels.deals.declarations import bonus_values
from kernels.deals.random import stream_key
from kernels.network.house_rules import HouseRules
from kernels.network.model import Model, build_model, shipped
from kernels.play.tricks import Duties
from kernels.results.runs import Game
from kernels.results.settlement import score_lookup
from kernels.rollouts.self_play import match_chances
from kernels.simd.arrays import Words

# The chances of winning a match must not change with the user's seed, so they have a stream that no chunk reaches.
_MATCH_KEY = stream_key(0, -3)


@lru_cache(maxsize=16)
def game_of(rules: Rules) -> Game:
    suit_carres, no_trump_carres = (
        {RANKS.index(rank): points for rank, points in carres.items()}
        for carres in (rules.carres, rules.no_trump_carres)
    )
    return Game(
        bonuses=bonus_values(
            rules.belote,
            rules.belote_always,
            rules.sequences,
            suit_carres,
            no_trump_carres,
            eight_card_run=rules.eight_card_run,
            eights_cancel=rules.eights_cancel,
            carre_cards_in_sequences=rules.carre_cards_in_sequences,
        ),
        scores=score_lookup([card_score(taken, rules) for taken in EVERY_TAKEN], rules.belote_stays),
        duties=Duties(int(rules.undertrump), int(rules.beat_trump_lead)),
        top_level=max(rules.max_bid, rules.max_capot),
    )


def house_rules(rules: Rules) -> HouseRules:
    return HouseRules(
        min_bid=rules.min_bid,
        max_bid=rules.max_bid,
        max_capot=rules.max_capot,
        jumps=rules.jumps,
        passes_to_end=rules.passes_to_end,
        no_trump=rules.no_trump,
        made_on_rounded=rules.made_on == "rounded",
        multiplier=rules.multipliers[0],
        coinched=rules.multipliers[1],
        surcoinched=rules.multipliers[2],
        no_trump_multiplier=rules.no_trump_multipliers[0],
        no_trump_coinched=rules.no_trump_multipliers[1],
        no_trump_surcoinched=rules.no_trump_multipliers[2],
        terz=rules.sequences[0] // 10,
        fifty=rules.sequences[1] // 10,
        hundred=rules.sequences[2] // 10,
        best_carre=max(*rules.carres.values(), *rules.no_trump_carres.values()) // 10,
        belote=rules.belote // 10,
        eight_card_run=0 if rules.eight_card_run is None else (rules.eight_card_run - rules.sequences[2]) // 10,
        undertrump=rules.undertrump,
        beat_trump_lead=rules.beat_trump_lead,
        needs_a_trick=rules.needs_a_trick,
        belote_always=rules.belote_always,
        belote_stays=rules.belote_stays,
        eights_cancel=rules.eights_cancel,
        carre_cards_in_sequences=rules.carre_cards_in_sequences,
        rounds_remainder=rules.rounding == "remainder",
        rounds_for_defenders=rules.rounding == "defenders",
        contract_wins_match=rules.both_reach_target == "contract",
    )


@lru_cache(maxsize=16)
def model_of(rules: Rules) -> Model[Words]:
    return build_model(house_rules(rules), game_of(rules).bonuses, shipped())


@lru_cache(maxsize=4)
def match_chances_of(rules: Rules) -> Words:
    by_contract = rules.both_reach_target == "contract"
    return match_chances(game_of(rules), model_of(rules), _MATCH_KEY, rules.target, by_contract=by_contract)


def player_of(habits: Habits) -> Player:
    natural = [float(getattr(habits, name)) for name in packing.Habits._fields]
    return Player(natural, float(habits.sound), float(habits.spread))


def players_at(table: Table, our_place: int) -> list[Player]:
    """The four players in the order of speaking, with our place counted from 0. To the others we are a stranger."""
    others = {(our_place + OTHERS[other]) % SEATS: player_of(habits) for other, habits in table.players.items()}
    return [others.get(place, STRANGER) for place in range(SEATS)]


def call_word(call: Call) -> int:
    if isinstance(call, Bid):
        return bid_word(call.level, call.strain, call.capot)
    return PASS if call is Word.PASS else DOUBLE
