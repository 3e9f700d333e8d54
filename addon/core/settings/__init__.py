"""What a shot says: each table of the shot file, declared once."""
