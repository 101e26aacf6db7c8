"""Files of hands: read them, analyse each row, and write the answers in order."""
