"""What is said about an answer, as phrases that need no terminal and have no language until they are shown."""
