"""Dicovalence 2.0 (van den Eynde and Mertens)."""

from verblattice.sources.dicovalence.entries import read_dicovalence
from verblattice.sources.dicovalence.links import read_construction_links

__all__ = ["read_construction_links", "read_dicovalence"]
