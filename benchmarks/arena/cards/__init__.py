"""Card play: the policy, the advice, and the search that they are held against."""
