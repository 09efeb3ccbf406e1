"""Formal Concept Analysis. Importing this package loads numpy; numba loads when a kernel first runs."""

from verblattice.fca.basis import Basis, canonical_basis
from verblattice.fca.concepts import Lattice, closed_itemsets, count_concepts, iter_concepts, lattice
from verblattice.fca.context import Concept, Context
from verblattice.fca.diagram import Vertex, to_dot, to_svg
from verblattice.fca.formats import read_context, write_context
from verblattice.fca.measures import Stability, probability, separation, stability, stable_concepts
from verblattice.fca.order import (
    Node,
    Order,
    aoc_poset,
    lower_neighbours,
    object_concepts,
    order_among,
    upper_neighbours,
)
from verblattice.fca.rules import Itemset, Rule, association_rules, frequent_itemsets, rule
from verblattice.fca.transforms import (
    clarify,
    equivalent_attributes,
    equivalent_objects,
    join,
    reduce,
    subcontext,
)
from verblattice.fca.views import line_diagram, neighbourhood

__all__ = [
    "Basis",
    "Concept",
    "Context",
    "Itemset",
    "Lattice",
    "Node",
    "Order",
    "Rule",
    "Stability",
    "Vertex",
    "aoc_poset",
    "association_rules",
    "canonical_basis",
    "clarify",
    "closed_itemsets",
    "count_concepts",
    "equivalent_attributes",
    "equivalent_objects",
    "frequent_itemsets",
    "iter_concepts",
    "join",
    "lattice",
    "line_diagram",
    "lower_neighbours",
    "neighbourhood",
    "object_concepts",
    "order_among",
    "probability",
    "read_context",
    "reduce",
    "rule",
    "separation",
    "stability",
    "stable_concepts",
    "subcontext",
    "to_dot",
    "to_svg",
    "upper_neighbours",
    "write_context",
]
