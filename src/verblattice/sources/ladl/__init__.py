"""The Lexicon-Grammar verb tables (Gross and the LADL)."""

from verblattice.sources.ladl.tables import read_ladl

__all__ = ["read_ladl"]
