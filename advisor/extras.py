"""Checks for the optional libraries."""

from importlib.util import find_spec

from advisor.errors import InputError
from advisor.language import _


def require(module: str, extra: str) -> None:
    if find_spec(module) is None:
        raise InputError(
            _("This needs {module}. Install blot-advisor again, with its extra [{extra}].", module=module, extra=extra)
        )
