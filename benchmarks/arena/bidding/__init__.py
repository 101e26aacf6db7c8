"""Calls: who bids better, and whether the figures come true."""
