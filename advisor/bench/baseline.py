"""Reads a stored report, and holds a new one against it."""

import json
import math
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from advisor.errors import InputError
from advisor.language import Message, _, quoted

FORMAT = 1

_MAX_BYTES = 1 << 20

# Only one thread is gated: how much a second one adds depends on what else a shared machine is doing.
_GATED = [(mode, kind) for mode in ("no_auction", "auction") for kind in ("deals", "answers")]


class Baseline(NamedTuple):
    signature: str
    cpu: tuple[str, int]  # its name and vector width
    ratios: dict[tuple[str, str], float]

    @classmethod
    def of(cls, report: Mapping[str, Any]) -> "Baseline":
        ratios = {(mode, kind): float(report["speeds"][mode]["one_thread"][f"{kind}_ratio"]) for mode, kind in _GATED}
        if not re.fullmatch("[0-9a-f]+", report["signature"]) or not all(0 < r < math.inf for r in ratios.values()):
            raise ValueError
        return cls(report["signature"], (str(report["cpu"]["name"]), int(report["cpu"]["vector_bits"])), ratios)


class Finding(NamedTuple):
    passed: bool
    text: Message


def read_baseline(path: str) -> Baseline:
    name = quoted(path)
    try:
        with open(path, "rb") as file:
            report = json.loads(file.read(_MAX_BYTES))
        if report["format"] > FORMAT:
            raise InputError(_("{name} is from a newer blot-advisor. Upgrade, or make a new baseline.", name=name))
        return Baseline.of(report)
    except InputError:
        raise
    except OSError as error:
        raise InputError(_("Cannot read {name}: {cause}. Check the path.", name=name, cause=error.strerror)) from None
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
        raise InputError(_('{name} is damaged or no baseline. Make one with "blot bench --json".', name=name)) from None


def compare(old: Baseline, new: Baseline, tolerance: float, speed_only: bool) -> list[Finding]:
    findings = []
    if not speed_only:
        same = old.signature == new.signature
        differs = _("The signature is {new}, not {old}: results have changed.", new=new.signature, old=old.signature)
        findings.append(Finding(same, _("The signature is unchanged.") if same else differs))
    if old.cpu != new.cpu:
        other = _("The baseline is from another kind of CPU, {cpu}, so speed is not compared.", cpu=quoted(old.cpu[0]))
        if speed_only:
            raise InputError(_("{problem} {hint}", problem=other, hint=_("With --speed-only that leaves nothing.")))
        return [*findings, Finding(True, other)]
    for (mode, kind), ratio in new.ratios.items():
        share = ratio / old.ratios[mode, kind]
        terms = {"name": f"{mode} {kind}", "share": f"{share:.0%}", "least": f"{1 - tolerance:.0%}"}
        text = _("{name}: {share} of the baseline's speed, where {least} is the least allowed.", **terms)
        findings.append(Finding(share >= 1 - tolerance, text))
    return findings
