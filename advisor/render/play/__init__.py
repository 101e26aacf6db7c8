"""Advice on cards, for people."""
