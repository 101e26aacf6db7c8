"""The releases that have been recorded."""

import json
from pathlib import Path

FOLDERS = {folder.name: folder for folder in sorted(Path(__file__).parent.glob("[0-9]*.*"))}
SURFACES = {release: json.loads((folder / "surface.json").read_bytes()) for release, folder in FOLDERS.items()}


def promised(part):
    """For each entry of a part of the surface, what each release had. One probe then serves them all."""
    entries = {}
    for release, surface in SURFACES.items():
        for name, old in surface[part].items():
            entries.setdefault(name, {})[release] = old
    return entries


def listed(part):
    """All that any release had in a part that is a list."""
    return sorted({name for surface in SURFACES.values() for name in surface.get(part, [])})


def stored(*patterns):
    """The release and name of every recorded file that fits."""
    found = [(release, path.name) for release, at in FOLDERS.items() for each in patterns for path in at.glob(each)]
    assert found, patterns
    return sorted(found)
