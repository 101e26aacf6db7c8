"""Reads hands and calls."""

import re

from advisor.auction import Auction
from advisor.calls import CAPOT_LEVEL, Bid, Call, Word
from advisor.cards import HAND_SIZE, Card, Hand, Strain
from advisor.errors import InputError
from advisor.language import _, quoted
from advisor.rules import Rules

_NAMES = ("S ♠ SPADES", "H ♥ HEARTS", "D ♦ DIAMONDS", "C ♣ CLUBS", "NT NOTRUMP")
_STRAINS = {name: strain for strain, names in zip(Strain, _NAMES, strict=True) for name in names.split()}


def parse_cards(text: object) -> Hand:
    cards = []
    for word in str(text).upper().replace(",", " ").split():
        if not (found := re.fullmatch("([789JQKAT]|10)([SHDC♠♥♦♣])", word)):
            raise InputError(_("{word} is no card. Write cards as JH or 10S.", word=quoted(word)))
        cards.append(Card(found[1].replace("T", "10"), _STRAINS[found[2]]))
        if cards[-1] in cards[:-1]:
            raise InputError(_("{word} is there twice. Replace one.", word=quoted(word)))
    return Hand.of(cards)


def parse_hand(text: object) -> Hand:
    if len(hand := parse_cards(text)) != HAND_SIZE:
        raise InputError(_("{text} has {n} cards. Give 8.", text=quoted(text), n=len(hand)))
    return hand


def parse_call(text: object, rules: Rules) -> Call:
    if str(text) in [word.value for word in Word]:
        return Word(text)
    found = re.fullmatch(r"(\d{0,3})(CAPOT)?(?:IN)?(.+)", re.sub("[ -]", "", str(text).upper()))
    if found and found[3] in _STRAINS and (found[1] or found[2]):
        bid = Bid(int(found[1] or CAPOT_LEVEL), _STRAINS[found[3]], bool(found[2]))
        if bid in rules.bids:
            return bid
    raise InputError(_("{text} is no call under these rules. Write it as 10H.", text=quoted(text)))


def parse_auction(text: object, rules: Rules) -> Auction:
    return Auction.of([parse_call(word, rules) for word in str(text).split()], rules)
