"""The one door to `kernels`, and the way from their sums to the values of contracts and calls."""
