"""The pictures of `--plot`."""
