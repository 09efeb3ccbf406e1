"""English VerbNet 3.2 to 3.4, Verb∋Net, and other resources in their XML format."""

from verblattice.sources.verbnet.classes import read_verbnet
from verblattice.sources.verbnet.lexicon import verbnet_lexicon

__all__ = ["read_verbnet", "verbnet_lexicon"]
