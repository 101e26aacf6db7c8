"""Writes answers to a file, losing nothing."""
