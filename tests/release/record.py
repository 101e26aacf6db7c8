"""Records a release in a folder named after it: its surface, and small files that it writes.

Run it by its path, with the interpreter of an environment that has only that release installed:

    ENV/bin/python tests/release/record.py

A record is made once. A test that fails against it means a broken promise, not a stale record.
"""

import csv
import inspect
import json
import os
import re
import subprocess
import sys
import tempfile
import typing
from pathlib import Path

import surface

import advisor

HERE = Path(__file__).resolve().parent

# Every column that is read, a bad row, and carried cells that a careless reader would change.
HANDS = [
    ["id", "hand", "seat", "auction", "match_score", "call", "partner", "left", "right", "նշում"],
    ["007", surface.HAND, "2", "8S 9H pass pass 10S", "88:95", "", "KH", "7S", "7C", 'two\nlines, "да"; нет'],
    ["1e3", "JH 9H", "1", "pass", "", "", "", "", "", "a bad row"],
    ["-3", "AT.AJ97.K.8", "1", "8H pass pass 9S", "12:30", "10H", "", "", "", "=1+1"],
    ["#4", "7♠ 8♠ Q♥ 7♥ 8♦ Q♦ 7♣ K♣", "1", "pass 8S pass pass", "", "pass", "", "", "", "'tis the last row"],
]

RULES = {
    "base": "traditional",
    "target": 151,
    "undertrump": True,
    "sequences": [20, 50, 110],
    "carres": {"9": 150},
    "rounding": "defenders",
    "both_reach_target": "contract",
    "eight_card_run": 120,
    "eights_cancel": True,
}

# A log follows the file that it is given. These are a user's own, with a column and a row that no log would write.
OWN_LOGS = {
    "live-semicolons.csv": "\ufeffնշում;Seat;Hand;Auction;match_score;partner;left;right\r\n"
    '"two\nlines; ""да""";1;AT.AJ97.K.8;8H pass;12:30;;;\r\n',
    "live-tabs.tsv": "hand\tseat\tauction\tmatch_score\tpartner\tleft\tright\tid\nAT.AJ97.K.8\t1\t8H\t\t\t\t\t007",
    "drill-semicolons.csv": "\ufeffնշում;Call;Player;Hand;Seat;Auction\r\n"
    '"two\nlines; ""да""";9H;Արամ;AT.AJ97.K.8;2;8S\r\n',
    "drill-tabs.tsv": "player\thand\tseat\tauction\tcall\tid\nԱրամ\tAT.AJ97.K.8\t1\t\t8H\t007",
}

# Within reach of a program, but in no page of the docs, and so no promise.
UNDOCUMENTED = {
    "Advice.explanation": ["effective_deals", "finish_sums", "rules", "sums"],
    "Guide": ["tables"],
    "Report": ["add", "add_problem"],
    "Report.players[]": ["add", "costs", "win_costs"],
    "Report.players[].directions[]": ["add", "error", "mean", "squares", "total"],
    "Report.players[].kinds[]": ["add", "error", "mean", "squares", "total"],
    "Report.players[].worst[]": ["of", "severity"],
    "report": ["notice"],
}


class Run(typing.NamedTuple):
    status: int
    out: str
    err: str


def blot(*arguments, typed="", cwd=None):
    command = [sys.executable, "-I", "-X", "utf8", "-m", "advisor", *map(str, arguments)]
    done = subprocess.run(command, input=typed.encode(), capture_output=True, cwd=cwd)
    run = Run(done.returncode, done.stdout.decode(), done.stderr.decode())
    if run.status not in (0, 1) or "Traceback" in run.err:
        sys.exit(run.err)
    return run


def keywords(function):
    """The names that `**options: Unpack[...]` stands for."""
    options = inspect.signature(function).parameters["options"]
    return list(typing.get_args(options.annotation)[0].__annotations__)


def documented(owner, name):
    return name not in UNDOCUMENTED.get(owner, [])


def arguments(name, function):
    return {
        way: [word for word in words if documented(name, word)] for way, words in surface.arguments(function).items()
    }


def describe(scratch):
    functions = {name: each for name, each in surface.functions().items() if documented(*name.rpartition(".")[::2])}
    commands = ["blot", *(f"blot {name}" for name in surface.commands(blot))]
    return {
        "names": advisor.__all__,
        "arguments": {name: arguments(name, function) for name, function in functions.items()},
        "keywords": {
            name: keywords(functions[name]) for name in ("advise", "ask", "play", "review", "advise_many", "report")
        },
        "attributes": {
            owner: [name for name in surface.names(thing) if documented(owner, name)]
            for owner, thing in surface.objects().items()
        },
        "flags": {command: surface.flags(blot, command) for command in commands},
        "presets": [line.split()[0] for line in blot("rules").out.splitlines()],
        "drill_kinds": surface.drill_kinds(blot),
        "documents": {name: recorded_keys(surface.document(blot, name), name) for name in surface.DOCUMENTS},
        "lines": {by: recorded_keys(surface.lines(blot, scratch, by)) for by in surface.TABLES},
        "columns": {by: surface.columns(blot, scratch, by) for by in surface.TABLES},
    }


def recorded_keys(document, name=""):
    """Only with known cards is a warning sure to come. The cards of `inferred` are many, so once is enough."""
    left_out = [] if "known" in name else [r"\.warnings\[\]", r"\.inferred\.\w+\."]
    return sorted(key for key in surface.keys(document) if not any(re.search(part, key) for part in left_out))


def write_files(folder):
    (folder / "rules.toml").write_text(advisor.Rules.load(RULES).to_toml(), "utf-8")
    (folder / "baseline.json").write_text(blot("bench", "--quick", "--json").out, "utf-8")
    compared = blot("bench", "--quick", "--json", "--compare", "baseline.json", "--tolerance", 0.9, cwd=folder)
    (folder / "compared.json").write_text(compared.out, "utf-8")
    with (folder / "hands.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(HANDS)

    # Few contracts keep the JSON Lines small.
    (folder / "few-bids.toml").write_text(advisor.Rules(max_bid=11).to_toml(), "utf-8")
    batch = ("batch", "hands.csv", "--rules", "few-bids.toml", *surface.QUICK)
    for name in ("by-hand.csv", "by-hand.jsonl", "by-hand.xlsx", "by-call.csv", "by-strain.csv"):
        blot(*batch, "--by", Path(name).stem.removeprefix("by-"), "-o", name, cwd=folder)
    blot(*batch, "--features", "-o", "features.csv", cwd=folder)
    for leftover in folder.glob("*.blot-*"):
        leftover.unlink()

    for name in ("cut.csv", "cut.jsonl"):
        blot(*batch, "-o", name, cwd=folder)
        whole = (folder / name).read_bytes()
        (folder / name).write_bytes(whole[: whole.index(b"AT.AJ97") + 4])
        (folder / f"{name}.blot-lock").unlink(missing_ok=True)


def write_logs(folder):
    for name, text in OWN_LOGS.items():
        (folder / name).write_bytes(text.encode())
    for name in ("live.csv", "drill.csv", *OWN_LOGS):
        if name.startswith("live"):
            run = blot("live", "--log", name, *surface.QUICK, typed=surface.EVENING, cwd=folder)
        else:
            # A name that a spreadsheet would run as a formula.
            options = ("--player", "=Անի", "--rounds", 2, "--kind", "overcall", "--seed", 1, *surface.QUICK)
            run = blot("drill", "--log", name, *options, typed=f"pass\n{surface.WILD}\n", cwd=folder)
        if run.status or run.err:
            sys.exit(run.err)


def write_logs_with_cards(folder):
    for name in ("cards-live.csv", "cards-live.jsonl"):
        blot("live", "--log", name, *surface.QUICK, typed=surface.EVENING_WITH_CARDS, cwd=folder)
    # Only a legal card ends a round, so every card of the pack is tried.
    pack = "".join(f"{rank}{suit}\n" for suit in "SHDC" for rank in "789TJQKA")
    options = ("--player", "Անի", "--rounds", 2, "--kind", "card", "--seed", 1, *surface.QUICK)
    blot("drill", "--log", "cards-drill.csv", *options, typed=pack * 2, cwd=folder)


def write_tables(folder):
    (folder / "table-preset.toml").write_text(blot("table", "bold").out, "utf-8")
    blot("learn", "live.csv", "cards-live.csv", "-o", "table-learned.toml", *surface.QUICK, cwd=folder)
    (folder / "table-learned.toml.blot-lock").unlink(missing_ok=True)


def json_text(record):
    """One line for each entry of each part, so that a record stays short and can be searched."""
    parts = []
    for name, part in record.items():
        if isinstance(part, dict):
            entries = ",\n".join(f"    {json.dumps(key)}: {json.dumps(value)}" for key, value in part.items())
            parts.append(f'  "{name}": {{\n{entries}\n  }}')
        else:
            parts.append(f'  "{name}": {json.dumps(part)}')
    return "{\n" + ",\n".join(parts) + "\n}\n"


def main():
    if Path(advisor.__file__).resolve().is_relative_to(HERE.parents[1] / "advisor"):
        sys.exit("This is the checkout, not a release. Use the interpreter that the release is installed for.")
    folder = HERE / advisor.__version__
    if folder.exists():
        sys.exit(f"{advisor.__version__} is already recorded.")
    os.environ.pop("BLOT_RULES", None)
    os.environ["BLOT_LANG"] = "en"
    with tempfile.TemporaryDirectory() as scratch:
        record = describe(Path(scratch))
    folder.mkdir()
    (folder / "surface.json").write_text(json_text(record), "utf-8")
    write_files(folder)
    write_logs(folder)
    write_logs_with_cards(folder)
    write_tables(folder)


if __name__ == "__main__":
    main()
