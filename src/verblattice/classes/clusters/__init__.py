"""Verb clusters from complement structure (Sass 2007)."""
