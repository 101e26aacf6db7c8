"""The one error that bad input raises."""

import difflib
from collections.abc import Iterable

from advisor.language import Message, _, quoted


class InputError(ValueError):
    """Input that cannot be used. Its one line quotes the input, names the cause and suggests a fix."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def with_suggestion(message: Message, word: str, known: Iterable[str], otherwise: Message) -> InputError:
    """An error that ends with the known word nearest to `word`, or with `otherwise` if none is near."""
    nearest = difflib.get_close_matches(word[:40], list(known), n=1, cutoff=0.66)
    hint = _("Did you mean {word}?", word=quoted(nearest[0])) if nearest else otherwise
    return InputError(_("{problem} {hint}", problem=message, hint=hint))


def wrong_value(name: str, value: object, allowed: Message) -> InputError:
    return InputError(_("{name} cannot be {value}. Use {allowed}.", name=name, value=quoted(value), allowed=allowed))


def located(place: object, error: InputError) -> InputError:
    return InputError(_("{place}: {problem}", place=place, problem=error.message))
