"""Scores and plots against a reference."""
