"""Follows a deal as it is bid: what each line changes, what it is answered with, and the log."""
