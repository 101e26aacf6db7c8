"""Makes the model of how the table bids."""
