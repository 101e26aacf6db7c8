"""Turns a file, as people save it, into rows."""
