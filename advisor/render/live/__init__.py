"""What `blot live` prints."""
