"""Players from outside this checkout."""
