"""From a deal in play to the worth of each card."""
