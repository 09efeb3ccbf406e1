"""How alike classes are to VerbNet's, after Falk 2008, section 7."""
