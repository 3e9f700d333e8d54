"""Recorded flights, laid on the body."""
