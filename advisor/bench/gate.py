"""Holds a report against a baseline, and measures again before it blames the code for a busy machine."""

from collections.abc import Callable
from typing import Any

from advisor.bench.baseline import Baseline, Finding, compare

MOST_MEASUREMENTS = 3


def gated(
    measure: Callable[[], dict[str, Any]], baseline: Baseline, tolerance: float, speed_only: bool
) -> tuple[dict[str, Any], list[Finding]]:
    """The last report, with its `comparison`. Other work only ever slows a job, so each speed counts at its best."""
    best: dict[tuple[str, str], float] = {}
    for measurements in range(1, MOST_MEASUREMENTS + 1):
        report = measure()
        found = Baseline.of(report)
        best = {job: max(ratio, best.get(job, 0)) for job, ratio in found.ratios.items()}
        findings = compare(baseline, found._replace(ratios=best), tolerance, speed_only)
        comparison = {
            "passed": all(finding.passed for finding in findings),
            "measurements": measurements,
            "findings": [{"passed": finding.passed, "message": str(finding.text)} for finding in findings],
        }
        if comparison["passed"] or not (speed_only or found.signature == baseline.signature):
            break
    return report | {"comparison": comparison}, findings
