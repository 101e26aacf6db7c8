"""What a user can see of blot-advisor, with no simulated figure in it.

The same probes describe a release, in `record.py`, and this tree, in the tests. They use only the public interface.
`blot` runs a command line, and gives its `status`, `out` and `err`.
"""

import csv
import inspect
import io
import json
import re

import advisor

HAND = "JH 9H AH 7H AS 10S KD 8C"
QUICK = ("--deals", 16, "--threads", 1)

# So few cards stay unseen that there is a warning, whatever the simulation finds.
KNOWN = {"partner": "KH QH 10H 8H KS QS JS 9S", "left": "8S 7S AD 10D QD JD 9D 8D"}
_KNOWN = [word for other, cards in KNOWN.items() for word in (f"--{other}", cards)]

DOCUMENTS = {
    "advise": ["advise", HAND, *QUICK],
    "advise, known cards": ["advise", HAND, *_KNOWN, *QUICK],
    "advise, no auction": ["advise", HAND, "--no-auction", *QUICK],
    "advise, match score": ["advise", HAND, "--match-score", "88:95", *QUICK],
    "ask": ["ask", "10H", HAND, "--auction", "8S", *QUICK],
    "ask, no auction": ["ask", "10H", HAND, "--no-auction", *QUICK],
    "ask, match score": ["ask", "10H", HAND, "--match-score", "88:95", *QUICK],
    "review": ["review", HAND, "--seat", 2, "--auction", "8S 9H pass pass pass", *QUICK],
    "score": ["score", "10H", "--points", 116],
}

TABLES = {
    "hand": ["--by", "hand"],
    "call": ["--by", "call"],
    "strain": ["--by", "strain"],
    "contract": ["--by", "contract"],
    "default": [],
}


def names(thing):
    inherited = dir(tuple) if isinstance(thing, tuple) else []
    return [name for name in dir(thing) if not name.startswith("_") and name not in inherited]


def objects():
    """One of each kind of object that the public functions give."""
    advice = advisor.ask("10H", HAND, match_score="88:95", deals=16, **KNOWN)
    return {
        "Advice": advice,
        "Advice.call()": advice.call("10H"),
        "Advice.calls[]": advice.calls[0],
        "Advice.contract()": advice.contract("10H"),
        "Advice.contracts[]": advice.contracts[0],
        "Advice.outcomes()": advice.outcomes("10H"),
        "Advice.question": advice.question,
        "Advice.sequels[]": advice.sequels["pass"],
        "Advice.strains[]": advice.strains["H"],
        "Advice.warnings[]": advice.warnings[0],
        "Hand": advisor.parse_hand(HAND),
        "Rules": advisor.Rules(),
        "Score": advisor.score_deal("10H", points=116),
    }


def functions():
    """The public functions, the one constructor that is for users, and the methods of public classes."""
    found = {name: getattr(advisor, name) for name in advisor.__all__}
    for owner in ("Advice", "Hand", "Rules", "Score"):
        found |= {f"{owner}.{name}": getattr(found[owner], name) for name in names(found[owner])}
    return {
        name: thing
        for name, thing in found.items()
        if inspect.isfunction(thing) or inspect.ismethod(thing) or name == "Rules"
    }


def arguments(function):
    """Which arguments may be given by place, in order; which by name; and which must be given."""
    named = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    named = [p for p in named if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    return {
        "by_place": [p.name for p in named if p.kind != p.KEYWORD_ONLY],
        "by_name": [p.name for p in named if p.kind != p.POSITIONAL_ONLY],
        "required": [p.name for p in named if p.default is p.empty],
    }


def commands(blot):
    return re.findall(r"^  (\w[\w-]*)  ", blot("--help").out.partition("Commands:")[2], re.MULTILINE)


def flags(blot, command):
    """Each flag of "blot" or "blot COMMAND", with "=" if it takes a value, and with each value that its help lists."""
    found = []
    for spellings, value in re.findall(r"^  (-[\w-]+(?:, -[\w-]+)*)(?: (\S+))?", _help(blot, command), re.MULTILINE):
        endings = [f"={choice}" for choice in value.split("|") if choice.islower()] + ["=" if value else ""]
        found += [flag + ending for flag in spellings.split(", ") for ending in endings]
    return sorted(found)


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
    return {f"{path} {kinds[type(value)]}"}


def document(blot, name):
    return json.loads(blot(*DOCUMENTS[name], "--json").out)


def _batch(blot, folder, by, *options):
    """The output for a good row and then a bad one."""
    source = folder / "two rows.csv"
    source.write_text(f"note,hand,seat,auction\ngood,{HAND},2,8S 9H pass pass 10S\nbad,JH,2,8S 9H\n", "utf-8")
    return blot("batch", source, *TABLES[by], *options, *QUICK).out


def columns(blot, folder, by):
    return next(csv.reader(io.StringIO(_batch(blot, folder, by))))


def lines(blot, folder, by):
    """The first and last of JSON Lines: an answer and a failure."""
    first, *_, last = map(json.loads, _batch(blot, folder, by, "--format", "jsonl").splitlines())
    return {"answered": first, "failed": last}
