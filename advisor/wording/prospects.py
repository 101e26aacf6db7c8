"""What to expect of a contract, once the auction is over."""

from collections.abc import Iterator

from advisor.answer.prospects import Prospects
from advisor.language import Phrase, _, joined
from advisor.wording.calls.reasons import chance_line
from advisor.wording.spelling import Percent


def prospect_lines(final: Prospects) -> Iterator[Phrase]:
    yield chance_line(final.bid, final.make_chance, "", final.key, final.ours)
    scores = [_("Expected score: {us} for you and {them} for them.", us=f"{final.us:.1f}", them=f"{final.them:.1f}")]
    if final.win_chance is not None:
        scores.append(_("You win {chance} of matches.", chance=Percent(final.win_chance)))
    yield joined(" ", scores)
