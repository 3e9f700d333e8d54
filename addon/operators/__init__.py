"""Thin: each reads its properties, makes one call and reports."""
