"""The page that `blot serve` offers. The server holds each game and draws each screen; scripts only fetch and swap."""
