"""Files in and out. No scene access."""
