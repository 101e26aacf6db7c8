"""Compares calls or cards on shared deals, and spends more deals where the answer is still in doubt."""
