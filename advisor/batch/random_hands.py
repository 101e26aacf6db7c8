"""Random hands, of any kind or of one that is described."""

from collections.abc import Callable, Iterator
from random import Random

from advisor.errors import InputError, wrong_value
from advisor.game.cards import DECK, HAND_SIZE, Hand
from advisor.game.conditions import Description
from advisor.game.rules import Rules, RulesLike
from advisor.language import _, quoted
from advisor.notation import parse_description
from advisor.numbers import whole_number
from advisor.question.sampling import Sampling
from advisor.sheets.rows import Row, Sheet
from kernels.forking import no_fork

MAX_RANDOM = 1_000_000_000


def read_where(where: object) -> Description | None:
    if where is None:
        return None
    description = parse_description(where)
    if description == Description() or len(description.cards) > HAND_SIZE:
        raise wrong_value("where", where, _('1 to 8 cards, or conditions such as "2 aces"'))
    return description


def dealer_for(where: Description | None, rules: Rules) -> Callable[[Random], Hand]:
    """Every hand that fits is as likely as any other. Raises `InputError` if none does."""
    if where is None:
        return any_hand
    with no_fork:
        from advisor.analysis.hands.matching import fitting_hands

    fitting = fitting_hands(where, rules)
    if not len(fitting):
        raise InputError(_("No hand of eight cards fits {where}. Leave out a condition.", where=quoted(where)))
    return lambda random: Hand(int(fitting[int(random.random() * len(fitting))]))


def random_hands(
    number: int | str, *, where: str | None = None, seed: int | str | None = None, rules: RulesLike = None
) -> Iterator[Hand]:
    """The hands of `blot batch --random`, lazily. Raises `InputError` at once if no hand fits `where`."""
    size = whole_number("random", number, 1, MAX_RANDOM)
    random = Random(Sampling.read(seed=seed).seed)
    draw = dealer_for(read_where(where), Rules.load(rules))
    return (draw(random) for _hand in range(size))


def any_hand(random: Random) -> Hand:
    # Only `random()` is promised to stay the same from one Python to the next.
    return Hand.of(sorted(DECK, key=lambda _card: random.random())[:HAND_SIZE])


def random_sheet(size: int, seed: int, draw: Callable[[Random], Hand] = any_hand) -> Sheet:
    def rows() -> Iterator[Row]:
        random = Random(seed)
        for line in range(1, size + 1):
            cells = {"hand": str(draw(random))}
            yield Row(line, cells, given=cells)

    return Sheet(["hand"], size, rows)
