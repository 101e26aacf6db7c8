"""Makes a crib sheet, by simulating thousands of hands for each of its lines at once."""
