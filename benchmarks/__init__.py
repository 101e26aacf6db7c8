"""Speed and accuracy measurements, and the scripts that fit every shipped table."""
