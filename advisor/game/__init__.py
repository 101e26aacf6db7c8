"""The game itself: cards, calls, the auction, house rules and scoring."""
