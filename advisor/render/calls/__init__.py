"""Advice on calls, for people."""
