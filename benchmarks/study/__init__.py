"""What the grades, the report and the guide are worth."""
