"""Hierarchies, semantic classes, alternations, clusters and constructions."""
