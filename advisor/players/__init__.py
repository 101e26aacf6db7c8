"""Computer players. Each is a pure function of one seat's view and of its own seed, and never looks at a clock."""
