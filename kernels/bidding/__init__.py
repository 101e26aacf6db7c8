"""The auction: how the table bids, what its calls say, and how they go on."""
