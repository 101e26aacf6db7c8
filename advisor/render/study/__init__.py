"""Drills, reports, guides and learned habits, for people."""
