"""Probes that list the names which a user can see, with no simulated figure among them.

The same probes describe a release, in `record.py`, and this tree, in the tests. They use only the public interface.
`blot` runs a command line, with `typed` as its standard input, and gives its `status`, `out` and `err`.
"""

import csv
import io
import json
import re
from functools import cache

import advisor

HAND = "JH 9H AH 7H AS 10S KD 8C"
QUICK = ("--deals", 16, "--threads", 1)

# So few cards stay unseen that there is a warning, whatever the simulation finds.
KNOWN = {"partner": "KH QH 10H 8H KS QS JS 9S", "left": "8S 7S AD 10D QD JD 9D 8D"}
_KNOWN = [word for other, cards in KNOWN.items() for word in (f"--{other}", cards)]

# No hand of ours is worth this bid, so it is sure to be among a player's worst calls.
WILD = "capot-C"

# Every kind of line that `live` takes. It logs three deals, the last of them unfinished.
EVENING = f"""\
help
{HAND}  # a comment
seat 2
score 88:95
partner KH, 1+ aces
left no JS
right terz
8S
? 9H
why
9H pass pass 10
+2 pass pass pass
հաշիվ -
AT.AJ97.K.8
справа 2 туза
pass 8D
отмена
8NT coinche pass pass pass
7♠ 8♠ Q♥ 7♥ 8♦ Q♦ 7♣ K♣
left 7D
left -
pass 8S pass 9
undo
pass 8S pass pass
quit
"""

# A deal played out, a deal with only its result, and a deal that is left in its second trick.
EVENING_WITH_CARDS = f"""\
{HAND}
score 12:30
10H pass pass pass
right terz
JH 8H KH QH
9H 10H 7D 9S
AS 8S 7S JS
10S KS QS JC
8C 7C AC QC
10C 10D 7H KC
AH 9D 9C JD
KD AD 8D QD
{HAND}
8S pass pass pass
result 3:21
{HAND}
pass pass 9H pass pass pass
7S 8S AS 9S
JH
quit
"""

PLAY = {"auction": "10H pass pass pass", "played": "JH 8H KH QH"}
_PLAY = [word for option, text in PLAY.items() for word in (f"--{option}", text)]

DOCUMENTS = {
    "advise": ["advise", HAND, *QUICK],
    "advise, known cards": ["advise", HAND, *_KNOWN, *QUICK],
    "advise, no auction": ["advise", HAND, "--no-auction", *QUICK],
    "advise, match score": ["advise", HAND, "--match-score", "88:95", *QUICK],
    "advise, conditions": ["advise", HAND, "--partner", "1+ aces", "--left", "no JS", "--right", "terz", *QUICK],
    "ask": ["ask", "10H", HAND, "--auction", "8S", *QUICK],
    "ask, no auction": ["ask", "10H", HAND, "--no-auction", *QUICK],
    "ask, match score": ["ask", "10H", HAND, "--match-score", "88:95", *QUICK],
    "review": ["review", HAND, "--seat", 2, "--auction", "8S 9H pass pass pass", *QUICK],
    "play": ["play", HAND, *_PLAY, *QUICK],
    "play, card and match score": ["play", HAND, *_PLAY, "--card", "9H", "--match-score", "88:95", *QUICK],
    "learn": ["learn", "-", *QUICK],
    "report, cards": ["report", "-", *QUICK],
    "score": ["score", "10H", "--points", 116],
    "live": ["live", "--seat", 2, *QUICK],
    "drill": ["drill", "--rounds", 1, "--kind", "overcall", "--where", "no clubs", "--seed", 1, *QUICK],
    "report": ["report", "-", *QUICK],
    "guide": ["guide", "--deals", 2, "--threads", 1],
}

_TYPED = {
    "live": f"{HAND}\n8S\n? 10H\n",
    "drill": f"{WILD}\n",
    "learn": f"hand,seat,auction\n{HAND},2,8S 9H pass pass pass\n",
    "report, cards": f"hand,seat,auction,played\n{HAND},1,{PLAY['auction']},{PLAY['played']}\n",
    "report": f"player,hand,auction,match_score,call\nAni,{HAND},8S,12:30,{WILD}\nAni,JH,8S,,pass\n",
}

# Whether these are null depends on the figures.
_NULL_OR = {
    "string": r"\.limits\.(bid_up_to|coinche_from)$",
    "number": r"\.(safe_level|safe_raise|directions\.\w+\.mean_cost_error)$",
}

TABLES = {
    "hand": ["--by", "hand"],
    "call": ["--by", "call"],
    "card": ["--by", "card"],
    "strain": ["--by", "strain"],
    "contract": ["--by", "contract"],
    "default": [],
    "hand, features": ["--by", "hand", "--features"],
    "strain, features": ["--by", "strain", "--features"],
}


@cache
def objects():
    """One of each kind of object whose attributes the docs give."""
    advice = advisor.ask("10H", HAND, match_score="88:95", deals=16, **KNOWN)
    cards = advisor.play(HAND, card="9H", match_score="88:95", deals=16, **PLAY)
    report = advisor.report([{"hand": HAND, "call": WILD}, {"hand": "JH"}], deals=16)
    player = report.players[0]
    guide = advisor.guide(deals=2, threads=1)
    return {
        "advisor": advisor,
        "Advice": advice,
        "Advice.call()": advice.call("10H"),
        "Advice.calls[]": advice.calls[0],
        "Advice.contract()": advice.contract("10H"),
        "Advice.contracts[]": advice.contracts[0],
        "Advice.limits": advisor.advise(HAND, auction="8S", deals=16).limits,
        "Advice.question": advice.question,
        "Advice.sequels[]": advice.sequels["pass"],
        "Advice.strains[]": advice.strains["H"],
        "Advice.their_contracts[]": advice.their_contracts[0],
        "Advice.warnings[]": advice.warnings[0],
        "CardAdvice": cards,
        "CardAdvice.card()": cards.card("9H"),
        "CardAdvice.cards[]": cards.cards[0],
        "CardAdvice.question": cards.question,
        "Guide": guide,
        "Guide.bonuses[]": guide.bonuses[0],
        "Guide.contests[]": guide.contests[0],
        "Guide.no_trump[]": guide.no_trump[0],
        "Guide.openings[]": guide.openings[0],
        "Guide.raises[]": guide.raises[0],
        "Habits": advisor.Habits(),
        "Learned": advisor.learn({"seat": 2, "auction": "8S 9H pass pass pass"}, deals=16),
        "Report": report,
        "Report.players[]": player,
        "Report.players[].directions[]": player.directions["other"],
        "Report.players[].kinds[]": player.kinds["opening"],
        "Report.players[].worst[]": player.worst[0],
        "Report.problems[]": report.problems[0],
        "Rules": advisor.Rules(),
        "Score": advisor.score_deal("10H", points=116),
        "Table": advisor.Table(),
    }


def attributes(_blot, owner):
    thing = objects()[owner]
    names = advisor.__all__ if thing is advisor else dir(thing)
    return [name for name in names if hasattr(thing, name)]


def commands(blot):
    return re.findall(r"^  (\w[\w-]*)  ", blot("--help").out.partition("Commands:")[2], re.MULTILINE)


def flags(blot, command):
    """Each flag of "blot" or "blot COMMAND", with "=" if it takes a value, and with each value that its help lists."""
    found = []
    for spellings, value in re.findall(
        r"^  (-[\w-]+(?:(?:,| /) -[\w-]+)*)(?: (\S+))?", _help(blot, command), re.MULTILINE
    ):
        endings = [f"={choice}" for choice in value.split("|") if choice.islower()] + ["=" if value else ""]
        found += [flag + ending for flag in re.split(", | / ", spellings) for ending in endings]
    return sorted(found)


def choices(blot, option):
    """The values of an option whose help does not list them beside it."""
    if option == "--rules":
        return [line.split()[0] for line in blot("rules").out.splitlines()]
    return re.findall(r"\w+", re.search(r"--kind .*?:(.*?)\.", _help(blot, "blot drill"), re.DOTALL)[1])


def _help(blot, command):
    return blot(*command.split()[1:], "--help").out


def keys(value, path=""):
    """The path and JSON type of every value. A key of a list's items counts only if each item has it."""
    if isinstance(value, dict) and not path.endswith(".sequels"):
        return set().union(*(keys(item, f"{path}.{key}") for key, item in value.items())) | {f"{path} object"}
    if isinstance(value, dict | list):
        # Which calls have a sequel depends on the simulation, so they are taken as a list's items are.
        kind, items = ("object", value.values()) if isinstance(value, dict) else ("array", value)
        each = [keys(item, f"{path}[]") for item in items]
        return (set.intersection(*each) if each else set()) | {f"{path} {kind}"}
    kinds = {bool: "boolean", int: "number", float: "number", str: "string", type(None): "null"}
    for kind, pattern in _NULL_OR.items():
        if kinds[type(value)] in (kind, "null") and re.search(pattern, path):
            return {f"{path} {kind} or null"}
    return {f"{path} {kinds[type(value)]}"}


def document_keys(blot, name):
    out = blot(*DOCUMENTS[name], "--json", typed=_TYPED.get(name, "")).out
    if name == "live":
        return keys(json.loads(out.splitlines()[-1]))
    return keys(json.loads(out))


def _batch(blot, by, *options):
    """The output for a good row and then a bad one."""
    if by == "card":
        deal = f"1,{PLAY['auction']},{PLAY['played']}"
        sheet = f"hand,seat,auction,played\n{HAND},{deal}\nJH,{deal}\n"
    else:
        sheet = f"hand,seat,auction\n{HAND},2,8S 9H pass pass 10S\nJH,2,8S 9H\n"
    return blot("batch", "-", *TABLES[by], *options, *QUICK, typed=sheet).out


def columns(blot, by):
    return next(csv.reader(io.StringIO(_batch(blot, by))))


def line_keys(blot, by):
    """Those of the first and the last of JSON Lines: an answer and a failure."""
    first, *_, last = map(json.loads, _batch(blot, by, "--format", "jsonl").splitlines())
    return keys(first) | keys(last)


# By the part of a record that each fills.
PROBES = {
    "attributes": attributes,
    "flags": flags,
    "choices": choices,
    "documents": document_keys,
    "lines": line_keys,
    "columns": columns,
}
