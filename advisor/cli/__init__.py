"""The `blot` command. Commands parse, call and print, and hold no logic."""

from advisor.cli.process import main

__all__ = ["main"]
