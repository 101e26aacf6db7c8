"""Strength and calibration, against other programs and our own."""
