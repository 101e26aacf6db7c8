"""The moves that a typed line makes."""

import difflib

from advisor.errors import InputError, wrong_value
from advisor.game.cards import HAND_SIZE, Card
from advisor.game.conditions import Description
from advisor.game.deal import Deal
from advisor.game.game import Game, match_won
from advisor.game.moves import Announced, Dealt, Forgotten, Learned, MatchScore, Move, Result, Scores, Seated
from advisor.game.seats import OTHERS, SEATS, seat_of
from advisor.language import _, quoted
from advisor.notation import parse_description, parse_hand, parse_played
from advisor.notation.lines import COMMANDS, Line
from advisor.notation.played import is_card_by_card, is_in_tricks
from advisor.notation.shorthand import continued
from advisor.question.reading import read_match_score, read_scores, read_seat

_MOST_SCORE = 999


def moves_in(line: Line, game: Game) -> tuple[Move, ...]:
    """Raises `InputError` for a line that cannot be used."""
    deal = game.deal
    if deal and deal.tricks and not deal.over and (cards := _cards(line, deal)):
        return cards
    if deal and deal.reckoning and deal.reckoning.unconfirmed and line.answer is not None:
        return (Announced(deal.reckoning.unconfirmed.declaration, line.answer),)
    if line.kind == "hand":
        return (Dealt((parse_hand(line.rest),)),)
    if line.kind == "seat":
        return (Seated(read_seat(line.rest)),)
    if line.kind == "score":
        return (MatchScore(None if line.clears else _match_score(line.rest, game)),)
    try:
        return _in_a_deal(line, deal)
    except InputError:
        if line.kind == "calls":
            _blame_another_kind(line.rest, deal)
        raise


def _in_a_deal(line: Line, deal: Deal | None) -> tuple[Move, ...]:
    if deal is None:
        raise InputError(_('Type your eight cards first, as in AT.AJ97.K.8, or "help".'))
    if line.kind in OTHERS:
        seat = seat_of(line.kind, deal.seat)
        return (Forgotten(seat) if line.clears else Learned(seat, _description(line, deal)),)
    if line.kind == "result":
        if min(result := read_scores("result", line.rest)) < 0 or max(result) > _MOST_SCORE:
            raise wrong_value("result", line.rest, _("your score and theirs, such as 88:95"))
        return (Result(result),)
    if deal.over:
        raise InputError(_('The deal is over. Type your next hand, or "undo".'))
    if deal.contract:
        raise InputError(_('The auction is over. Type the cards as they are played, your next hand, or "undo".'))
    return continued(deal.auction, line.rest).calls[len(deal.auction.calls) :]


def _cards(line: Line, deal: Deal) -> tuple[Card, ...]:
    """The cards that a line plays. About eight are a new hand, unless they come in tricks or can be played in order."""
    if line.kind not in ("hand", "calls"):
        return ()
    under_way = len(deal.played) % SEATS
    if is_in_tricks(line.rest, under_way):
        return parse_played(line.rest, under_way)
    try:
        cards = parse_played(line.rest, under_way)
        if abs(len(cards) - HAND_SIZE) <= 1:
            deal.after(*cards)
            return cards if is_card_by_card(line.rest) else ()
    except InputError:
        return ()
    return cards


def _match_score(text: str, game: Game) -> Scores | None:
    """It may be one at which the match is over."""
    totals = read_scores("match-score", text)
    is_final = min(totals) >= 0 and match_won(totals, game.rules) is not None
    return totals if is_final else read_match_score(text, game.rules)


def _description(line: Line, deal: Deal) -> Description:
    found = parse_description(line.rest, deal.contract.bid if deal.contract else None)
    if found == Description():
        raise wrong_value(line.kind, line.rest, _('1 to 8 cards, or conditions such as "2 aces"'))
    return found


def _blame_another_kind(text: str, deal: Deal | None) -> None:
    """What was taken for calls may be a mistyped command, or a mistyped hand or card where one is due."""
    word = text.split()[0]
    if nearest := difflib.get_close_matches(word[:40].casefold(), COMMANDS, n=1, cutoff=0.74):
        hint = _("Did you mean {word}?", word=quoted(nearest[0]))
        raise InputError(_("{problem} {hint}", problem=_("{word} is no call.", word=quoted(word)), hint=hint))
    if not (deal and deal.is_bidding) and (len(text.split()) > SEATS or text.count(".") > 1):
        parse_hand(text)
    if deal and deal.played and not deal.over:
        parse_played(text)
