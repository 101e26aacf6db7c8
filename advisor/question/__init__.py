"""What a user asks, checked: the situation, and how much to sample."""
