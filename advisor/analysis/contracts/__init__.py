"""The worth of each contract as if it ended the auction, and what it depends on."""
