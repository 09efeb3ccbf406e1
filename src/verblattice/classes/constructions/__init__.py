"""The sub-patterns of a construction as a concept lattice (Hasebe and Kuroda 2009)."""
