"""The releases that have been recorded."""

import json
from pathlib import Path

FOLDERS = {folder.name: folder for folder in sorted(Path(__file__).parent.glob("[0-9]*.*"))}


def promised():
    """By part and entry, the names that any release documented. A record holds those that its release added."""
    names = {}
    for folder in FOLDERS.values():
        for part, entries in json.loads((folder / "surface.json").read_bytes()).items():
            for entry, added in entries.items():
                names.setdefault((part, entry), set()).update(added)
    return names


def stored(*patterns):
    """The release and name of every recorded file that fits."""
    found = [(release, path.name) for release, at in FOLDERS.items() for each in patterns for path in at.glob(each)]
    assert found, patterns
    return sorted(found)
