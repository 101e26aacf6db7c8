"""The answers for a row. These functions are pure, so a thread or a worker may run one twice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from advisor import api
from advisor.answer.advice import Advice
from advisor.answer.cards import CardAdvice
from advisor.batch.records import Record, documents, failure, feature_fields, nothing_to_grade, sheet_records
from advisor.errors import InputError
from advisor.game.cards import DECK
from advisor.game.rules import Rules
from advisor.game.seats import SEATS
from advisor.language import _
from advisor.notation import parse_auction, parse_hand
from advisor.numbers import whole_number
from advisor.sheets.cells import seat_in
from advisor.sheets.given import score_in
from advisor.sheets.headings import CARD_TURN, COLUMNS
from advisor.sheets.rows import Row, cell_text


@dataclass(frozen=True)
class Job:
    by: str
    as_documents: bool  # for JSON Lines; or else as a sheet's rows
    options: Mapping[str, Any]  # of `advise`
    features: bool = False
    silent: bool = False  # whether every row lists all announcements; or else each says its own silence


def rules_in(said: Mapping[str, Any], otherwise: Rules) -> Rules:
    return Rules.from_line(cell_text(said["house_rules"])) if "house_rules" in said else otherwise


def question_in(said: Mapping[str, Any], options: Mapping[str, Any]) -> tuple[object, object, dict[str, Any]]:
    """From a row's `given`: the hand, the call or None, and the options with each cell in place of its namesake."""
    filled = {name: said[name] for name in COLUMNS if name in said}
    if "hand" not in filled:
        raise InputError(_('The "hand" is empty. Fill it in.'))
    if "seat" in filled:
        filled["seat"] = seat_in(filled["seat"])
    filled["rules"] = rules = rules_in(said, options["rules"])
    if score := score_in(said, rules):
        filled["match_score"] = score
    hand = filled.pop("hand")
    call = filled.pop("call", None)
    given = {**options, **filled, "threads": 1}
    if "turn" in said and given.get("auction"):
        # A row that `--by call` wrote stands for one call of its auction.
        calls = [str(call) for call in parse_auction(given["auction"], rules).calls]
        *given["auction"], call = calls[: whole_number("turn", said["turn"], 1, len(calls))]
    return hand, call, given


def answer(said: Mapping[str, Any], options: Mapping[str, Any]) -> Advice:
    hand, call, given = question_in(said, options)
    return api.advise(hand, **given) if call is None else api.ask(call, hand, **given)


def _check_seat(given: Mapping[str, Any]) -> None:
    """Nothing in a whole deal says whose hand it is."""
    if given.get("seat") is None:
        raise InputError(_('The "seat" is empty, so it is not known whose turns to grade. Fill it in, or give --seat.'))


def answers_to(job: Job, row: Row) -> list[Advice]:
    if row.problem:
        raise InputError(row.problem)
    hand, _call, given = question_in(row.given, job.options)
    if job.by == "call" and not ("turn" in row.given and given["auction"] is not None):
        if given["auction"] is not None:
            _check_seat(given)
        return api.review_calls(hand, played=row.given.get("played"), **given)
    if given["auction"] and parse_auction(given["auction"], given["rules"]).over:
        raise InputError(_("The auction is over. Use --by call to grade each of your calls in it."))
    return [answer(row.given, job.options)]


def _cards_in(job: Job, row: Row) -> tuple[object, int | None, dict[str, Any]]:
    """The hand, the number of the one card that the row may stand for, and the options."""
    if row.problem:
        raise InputError(row.problem)
    hand, _call, given = question_in({name: cell for name, cell in row.given.items() if name != "turn"}, job.options)
    only = whole_number(CARD_TURN, row.given[CARD_TURN], 1, len(DECK)) if CARD_TURN in row.given else None
    return hand, only, given | {"played": row.given.get("played"), "silent": job.silent}


def has_cards_to_grade(row: Row) -> bool:
    """Of the rows that `--by call` wrote for one deal, the first stands for its cards."""
    return "played" in row.given and whole_number("turn", row.given.get("turn", 1), 1, 10**6) <= SEATS


def card_answers(job: Job, row: Row) -> list[CardAdvice]:
    hand, only, given = _cards_in(job, row)
    if has_cards_to_grade(row) and not given["auction"]:
        raise InputError(_('Cards cannot be graded without their auction. Fill in "auction".'))
    if not has_cards_to_grade(row):
        return []
    _check_seat(given)
    return api.review_cards(hand, only, **given)


def _records(job: Job, row: Row) -> list[Record]:
    try:
        answers = card_answers(job, row) if job.by == "card" else answers_to(job, row)
        hand = answers[0].situation.hand if answers else parse_hand(row.given["hand"])
    except InputError as error:
        return [failure(row, error, job.as_documents)]
    records = documents(row, answers, job.by) if job.as_documents else sheet_records(answers, job.by)
    records = records or [nothing_to_grade(row, hand, job.as_documents)]
    more = feature_fields(hand, rules_in(row.given, job.options["rules"]), job.as_documents) if job.features else {}
    return [record | more for record in records]


def analyse(job: Job, rows: Sequence[Row]) -> list[tuple[Row, list[Record]]]:
    return [(row, _records(job, row)) for row in rows]


def record_count(job: Job, row: Row, first: Record) -> int:
    """How many records a row has, given its first."""
    if first.get("problem"):
        return 1
    rules = rules_in(row.given, job.options["rules"])
    if job.by == "card":
        return len(api.card_decisions(*_cards_in(job, row))) if first.get(CARD_TURN) else 1
    if job.by == "call":
        if "turn" in row.given or not first.get("turn"):
            return 1
        calls = parse_auction(question_in(row.given, job.options)[2]["auction"], rules).calls
        return len(calls[int(first["turn"]) - 1 :: 4])
    return 1 if job.as_documents else {"hand": 1, "strain": len(rules.strains), "contract": len(rules.bids)}[job.by]
