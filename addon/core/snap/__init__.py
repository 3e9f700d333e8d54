"""Rule 2, and how a ship would stand elsewhere."""
