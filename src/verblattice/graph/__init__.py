"""IRIs, triples, the store, queries and checks."""
