"""A slow and obvious twin of the kernels, on lists of cards. It shares no logic with them."""
