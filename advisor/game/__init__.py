"""The game itself: cards, calls, the auction, the play, house rules and scoring."""
