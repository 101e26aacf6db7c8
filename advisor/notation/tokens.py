"""Cuts typed text into known words, however it is spaced."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from advisor.errors import InputError, with_suggestion
from advisor.language import Message, _, quoted

Meaning = TypeVar("Meaning")

MAX_LENGTH = 4000

# Marks of emoji style, of direction and of stress say nothing about a card.
_UNSEEN = re.compile("[\ufe0e\ufe0f\u200b-\u200f\u202a-\u202e\u2060\ufeff\u00ad\u0301՛]")
_DASHES = re.compile("[\u2010-\u2015\u2212֊]")


class Token(NamedTuple, Generic[Meaning]):
    meaning: Meaning
    text: str


def as_text(given: object) -> str:
    """The input as one string. A list, of cards or of calls, is read as if commas parted it."""
    if isinstance(given, list | tuple | set | frozenset):
        given = ", ".join(map(str, given))
    text = str(given)
    if len(text) > MAX_LENGTH:
        raise InputError(_("{text} is over {limit} characters. Shorten it.", text=quoted(text), limit=MAX_LENGTH))
    return text


def folded(text: str) -> str:
    text = unicodedata.normalize("NFKC", _UNSEEN.sub("", text)).casefold()
    return _DASHES.sub("-", text).replace("ё", "е").replace("։", ":").replace("՝", ",")


def as_typed(word: str, text: str) -> str:
    """A folded word, quoted with the capitals that it was typed in."""
    found = re.search(re.escape(word), text, re.IGNORECASE)
    return quoted(found[0] if found else word)


class Vocabulary(Generic[Meaning]):
    def __init__(self, spellings: Iterable[Mapping[Any, str]]) -> None:
        self.meanings: dict[str, Meaning] = {
            word: meaning for part in spellings for meaning, words in part.items() for word in words.split()
        }
        self._longest = max(map(len, self.meanings))

    def cut(self, run: str) -> list[Token[Meaning]] | None:
        """The run as known words with nothing between them, the longest first; None if it is not."""
        if run in self.meanings:
            return [Token(self.meanings[run], run)]
        ends = {len(run): len(run)}
        for start in reversed(range(len(run))):
            for end in range(min(start + self._longest, len(run)), start, -1):
                if end in ends and run[start:end] in self.meanings:
                    ends[start] = end
                    break
        if 0 not in ends:
            return None
        tokens = []
        start = 0
        while start < len(run):
            word = run[start : ends[start]]
            start = ends[start]
            tokens.append(Token(self.meanings[word], word))
        return tokens

    def unknown(self, run: str, problem: Message, example: Message) -> InputError:
        letters = max(re.findall(r"[^\W\d]+", run), key=len, default="")
        return with_suggestion(problem, letters, [word for word in self.meanings if len(word) > 2], example)
