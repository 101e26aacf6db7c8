"""Logs: the row that a deal gets, and the file that rows are added to."""
