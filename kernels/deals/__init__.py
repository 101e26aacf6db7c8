"""Cards as bits, random deals, and the declarations in them."""
