"""What can be worked out about hands by counting them all. This needs NumPy, but no kernels."""
