"""A module for each screen. Each function takes a `Visit`, and runs on a thread of its own."""
