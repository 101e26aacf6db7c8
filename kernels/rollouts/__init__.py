"""Runs samples of deals: plays them out, finishes their auctions and scores them."""
