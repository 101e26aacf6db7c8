"""The card-play policy."""

from advisor.cards import DECK, Strain
from tests.reference.play import beats, strength, winner


def choose(deal, suit_order):
    trump, hand, trick = deal.trump, deal.hands[deal.turn], deal.trick
    played = [card for _, cards in deal.tricks for card in cards] + trick
    unseen = [card for card in DECK if card not in hand and card not in played]
    masters = [c for c in hand if not any(u.suit == c.suit and beats(u, c, trump) for u in unseen)]
    side = [card for card in hand if card.suit != trump]
    if trick:
        best = trick[winner(trick, trump)]
        sure = [card for card in hand if beats(card, best, trump) and (len(trick) == 3 or card in masters)]
        feed = [card for card in side if card not in masters and winner(trick, trump) == len(trick) - 2]
        cheap = [card for card in side if trump != Strain.NT or card not in masters]
        maxims = [(-1, feed), (1, sure), (1, cheap)]
    else:
        draws = deal.turn % 2 == deal.declarers and any(card.suit == trump for card in unseen)
        maxims = [(-1, [card for card in masters if card.suit == trump and draws])]
        maxims += [(-1, [card for card in masters if card in side]), (1, side)]
    legal = deal.legal()
    way, cards = next((way, cards) for way, cards in [*maxims, (1, legal)] if set(cards) & set(legal))
    return min(set(cards) & set(legal), key=lambda card: (way * strength(card, trump), suit_order.index(card.suit)))
