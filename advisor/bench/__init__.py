"""Speed, a signature of the results, and a gate on both."""
