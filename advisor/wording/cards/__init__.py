"""Advice on cards, in words."""
