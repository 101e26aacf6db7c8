"""Card play: the rules of a trick, the policies, and playouts."""
