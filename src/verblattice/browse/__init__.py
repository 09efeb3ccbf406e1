"""Typed views of a release, for the command `show`, the web lexicon and Python."""

from verblattice.browse.browser import Browser, NotFound

__all__ = ["Browser", "NotFound"]
