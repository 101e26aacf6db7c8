"""Records a release in a folder named after it: the names that its user docs add, and small files that it writes.

Run it by its path in the release's checkout, with the interpreter of an environment that has only that release:

    ENV/bin/python tests/release/record.py

A record is made once. A test that fails against it means a broken promise, not a stale record.
"""

import csv
import json
import os
import re
import subprocess
import sys
import typing
from pathlib import Path

import records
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

# The docs have these words, but not as attributes of these objects.
NAMESAKES = {
    "Advice.warnings[]": {"text"},
    "CardAdvice": {"findings", "play"},
    "Habits": {"to_toml"},
    "Learned": {"name", "players"},
    "Report.players[].directions[]": {"error"},
    "Report.players[].kinds[]": {"error"},
    "Rules": {"strains"},
    "Table": {"name", "players"},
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


def documented_words(checkout):
    """Every word that the user docs set as code within a line."""
    pages = [checkout / "README.md", *(checkout / "docs").glob("*.md")]
    text = "\n".join(page.read_text("utf-8") for page in pages if page.name != "architecture.md")
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", text))))


def is_promise(part, entry, name, words):
    if part == "flags":  # the help documents them
        return True
    if ".warnings[]" in name and "known" not in entry:  # only known cards are sure to bring a warning
        return False
    if re.search(r"\.inferred\.\w+\.", name):  # a card
        return False
    without_type = name.partition(" ")[0]
    return set(re.findall(r"\w+", without_type)) <= words - NAMESAKES.get(entry, set())


def new_promises(found, words, earlier):
    """Of the names that the probes found, by part and entry, those that are documented and in no earlier record."""
    record = {}
    for (part, entry), names in found.items():
        new = set(names) - earlier.get((part, entry), set())
        if documented := sorted(name for name in new if is_promise(part, entry, name, words)):
            record.setdefault(part, {})[entry] = documented
    return record


def probe():
    entries = {
        "attributes": surface.objects(),
        "flags": ["blot", *(f"blot {name}" for name in surface.commands(blot))],
        "choices": ["--rules", "--kind"],
        "documents": surface.DOCUMENTS,
        "lines": surface.TABLES,
        "columns": surface.TABLES,
    }
    return {(part, entry): surface.PROBES[part](blot, entry) for part in entries for entry in entries[part]}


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
        entries = ",\n".join(f"    {json.dumps(key)}: {json.dumps(value)}" for key, value in part.items())
        parts.append(f'  "{name}": {{\n{entries}\n  }}')
    return "{\n" + ",\n".join(parts) + "\n}\n"


def main():
    if Path(advisor.__file__).resolve().is_relative_to(HERE.parents[1] / "advisor"):
        sys.exit("This is the checkout, not a release. Use the interpreter that the release is installed for.")
    folder = HERE / advisor.__version__
    if folder.exists():
        sys.exit(f"{advisor.__version__} is already recorded.")
    os.environ.pop("BLOT_RULES", None)
    os.environ["BLOT_LANG"] = "en"
    record = new_promises(probe(), documented_words(HERE.parents[1]), records.promised())
    folder.mkdir()
    (folder / "surface.json").write_text(json_text(record), "utf-8")
    write_files(folder)
    write_logs(folder)
    write_logs_with_cards(folder)
    write_tables(folder)


if __name__ == "__main__":
    main()
