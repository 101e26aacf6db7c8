"""A position as the query of a link, which holds only what its player knows."""

from collections.abc import Mapping
from urllib.parse import urlencode

from advisor.game.calls import Doubling
from advisor.game.deal import View
from advisor.game.rules import Rules
from advisor.game.seats import OTHERS, name_of, seat_of
from advisor.notation.facts import Dated, facts_text
from advisor.notation.played import played_text
from advisor.question.reading import Told

_AS_TOLD = ("seat", "auction", "played", "match_score", "contract", "declarer", *OTHERS)


def fields_of(view: View) -> dict[str, str]:
    fields = {
        "hand": str(view.hand),
        "seat": str(view.seat + 1),
        "auction": " ".join(map(str, view.auction.calls)),
        "played": played_text(view.played),
        "match_score": ":".join(map(str, view.match_score or ())),
        "rules": view.rules.to_line(),
        "unheard": "" if view.silent else "1",
    }
    for other in OTHERS:
        own = (fact for fact in view.facts if fact.seat == seat_of(other, view.seat))
        fields[other] = facts_text(Dated(fact.claim, fact.turn) for fact in own)
    if view.stated:
        bid, declarer, doubling = view.stated
        fields |= {"contract": str(bid), "declarer": name_of(declarer, view.seat), "doubling": str(int(doubling))}
    return {name: value for name, value in fields.items() if value}


def query_of(view: View, **more: object) -> str:
    return urlencode(fields_of(view) | {name: value for name, value in more.items() if value})


def view_in(fields: Mapping[str, str], otherwise: Rules) -> View:
    """Raises `InputError` for a position that cannot be. Rules come only as a line, so that no link names a file."""
    rules = Rules.from_line(fields["rules"]) if fields.get("rules") else otherwise
    told = Told(fields.get("hand", ""), rules, silent=not fields.get("unheard"))
    told = told._replace(**{name: fields[name] for name in _AS_TOLD if fields.get(name)})  # type: ignore[arg-type]
    doubling = fields.get("doubling")
    told = told._replace(
        coinche=doubling == str(int(Doubling.COINCHED)), surcoinche=doubling == str(int(Doubling.SURCOINCHED))
    )
    return (told.whole_play() if told.played or told.contract else told.calls_so_far()).view()
