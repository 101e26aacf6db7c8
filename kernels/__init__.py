"""Everything compiled: arrays and integers in, arrays out. Private to blot-advisor.

Kernels check no bounds, so their callers validate first. Seats count from 0 here: seat 0 leads to the
first trick, and a side is its seats' parity. Strains count S, H, D, C, no-trump.
"""
