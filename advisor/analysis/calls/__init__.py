"""From a question about a call to the worth of each call."""
