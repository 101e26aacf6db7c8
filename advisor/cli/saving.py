"""Keeps a log up to date without letting a failure end the session."""

from collections.abc import Sequence

from advisor.cli.notices import tell, tell_error
from advisor.errors import InputError
from advisor.language import say
from advisor.live.log import Log, Row


def save(log: Log | None, rows: Sequence[Row]) -> bool:
    try:
        if log:
            log.keep(rows)
    except InputError as error:
        tell_error(error)
        return False
    return True


def save_at_last(log: Log | None, rows: Sequence[Row]) -> bool:
    """Rows that cannot be written are printed, so that none is lost."""
    if save(log, rows) or not log:
        return True
    tell(say("These are the deals that the log should hold:"))
    tell("".join(map(log.text_of, rows)).rstrip())
    return False
