"""A hand or an auction that is spread over several columns."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from advisor.sheets.cells import count_calls
from advisor.sheets.headings import OWN_NAMES, meaning, own_name
from advisor.sheets.samples import Samples, are_calls, are_ticks, fits, has_hands, may_be_calls

# Numbered under any other word, calls may as well be advice or afterthoughts.
_SERIES_OF_CALLS = ("", "call", "seat", "player")


class Run(NamedTuple):
    sure: Sequence[str] = ()
    possible: Sequence[str] = ()  # those and the doubtful ones


def _after(first: str, samples: Samples) -> list[str]:
    names = list(samples)
    return names[names.index(first) + 1 :]


def _number(heading: str) -> int:
    return int("".join(re.findall(r"\d", heading))[:9] or 0)


def cards_from(first: str, samples: Samples) -> list[str]:
    """Perhaps more than a hand has."""
    if has_hands(samples[first]):
        return [first]
    after = takewhile(lambda name: not meaning(name).is_word_for(*OWN_NAMES), _after(first, samples))
    series = (meaning(first).series, *[""] * meaning(first).numbered)
    more = (
        name for name in after if meaning(name).unnamed or (meaning(name).numbered and meaning(name).series in series)
    )
    return [first, *(name for name in more if fits("hand", samples[name]))]


def calls_from(first: str, samples: Samples) -> Run:
    sure = [first]
    possible = [first]
    start = meaning(first)
    is_whole = any(count_calls(text) > 1 for text in samples[first])
    adjoins = is_open = True
    for name in _after(first, samples):
        heading = meaning(name)
        sample = samples[name]
        is_akin = heading.series == start.series or heading.role == start.role is not None
        if heading.numbered and is_akin and (adjoins or start.numbered):
            adjoins = is_open = is_sure = True
        elif is_open and (heading.unnamed or heading.numbered) and (may_be_calls(sample) or not sample):
            is_sure = adjoins and heading.unnamed and are_calls(sample) and not is_whole
            if not is_sure and (not sample or (are_ticks(sample) and not adjoins)):
                continue
        else:
            adjoins = False
            is_open = is_open and not heading.is_word_for(*OWN_NAMES)
            continue
        possible.append(name)
        sure += [name] * is_sure
    return Run(sure, possible)


def calls_without_auction(samples: Samples) -> Run:
    """Where no heading names the auction: numbered columns, or those that follow a word for a call."""
    numbered = [name for name in samples if meaning(name).numbered and may_be_calls(samples[name])]
    seeds = sorted(
        numbered, key=lambda name: (meaning(name).role not in ("call", "auction"), not are_calls(samples[name]))
    )
    if seeds and (run := _numbered_calls(seeds[0], samples)).possible:
        return run
    # Our own name `call` is the call to grade, whatever follows it.
    starts = (name for name in samples if meaning(name).is_word_for("call") and not own_name(name))
    runs = (calls_from(name, samples).possible for name in starts if fits("call", samples[name]))
    return Run((), next((run for run in runs if any(map(samples.get, run[1:]))), ()))


def _numbered_calls(seed: str, samples: Samples) -> Run:
    kind = meaning(seed)
    series = [name for name in samples if meaning(name).numbered and meaning(name).series == kind.series]
    sure, possible = calls_from(series[0], samples)
    if kind.series == "call" and possible == series:
        sure = possible = sorted(series, key=_number)  # wherever they stand, since JSON keeps no order
    if len(possible) == 1 and kind.role not in ("call", "auction"):
        return Run()
    is_cut = _number(sure[0]) > 1 and meaning(sure[0]).word == kind.series
    bare = [name for name in samples if not meaning(name).numbered and meaning(name).word == kind.word != ""]
    if is_cut or (bare and _number(sure[0]) > 1):
        return Run((), [*bare[:1], *possible])  # as "call", "call 2", where the first has no number
    has_calls = kind.role in ("call", "auction") or are_calls(samples[seed])
    return Run(sure if has_calls and len(sure) > 1 and kind.series in _SERIES_OF_CALLS else (), possible)
