"""Advice on calls, in words."""
