"""The command that measures speed."""

from functools import partial

import click

from advisor.bench.baseline import read_baseline
from advisor.bench.gate import gated
from advisor.cli import options
from advisor.cli.completion import offering
from advisor.cli.notices import progress, tell
from advisor.cli.parsing import command, option
from advisor.errors import InputError, wrong_value
from advisor.language import _, say
from advisor.numbers import real_number
from advisor.question.sampling import Sampling


@command(
    "bench",
    _("Measure speed, and print a signature of the results."),
    "blot bench --json > baseline.json",
    "blot bench --quick --compare baseline.json",
)
@option("--quick", None, _("Take a few seconds."))
@option("--threads", "N", _("Default: every core available."))
@options.as_json
@option("--markdown", None, _("Print Markdown."))
@option(
    "--compare",
    "FILE",
    _("Fail if results or speed differ from this baseline."),
    "path",
    shell_complete=offering(files=True),
)
@option("--tolerance", "F", _("The share of speed that may be lost. Default: 0.25."), default="0.25")
@option("--speed-only", None, _("Do not compare signatures, for a change that means to alter results."))
def bench(
    quick: bool, threads: str | None, as_json: bool, markdown: bool, path: str | None, tolerance: str, speed_only: bool
) -> int:
    if not 0 <= (share := real_number(tolerance)) < 1:
        raise wrong_value("tolerance", tolerance, _("a share from 0 to below 1, such as 0.25"))
    if as_json and markdown:
        raise InputError(_("Choose either --json or --markdown."))
    if speed_only and path is None:
        raise InputError(_("--speed-only needs a baseline. Give one with --compare."))
    thread_count = Sampling.read(threads=threads).threads
    baseline = None if path is None else read_baseline(path)

    from advisor.bench.measure import measure
    from advisor.render.bench import finding_line, markdown_report, show_report

    with progress(say("Timing")) as report_progress:
        timing = partial(measure, quick, thread_count, report_progress)
        report, findings = gated(timing, baseline, share, speed_only) if baseline else (timing(), [])
    if as_json:
        options.print_json(report)
    elif markdown:
        click.echo(markdown_report(report, findings))
    else:
        show_report(report)
    for finding in findings:
        tell(finding_line(finding))
    return int(not all(finding.passed for finding in findings))
