"""Reads users' sheets and logs, as people save them, into rows with a question in each."""
