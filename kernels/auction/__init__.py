"""The state and the rules of an auction, for a vector of deals at once."""
