"""The search on 64 rows or fewer, where an extent is one word. Most concepts are found here."""

from verblattice.fca.kernels.machine import popcount, routine, step
from verblattice.fca.kernels.memory import LANES, Pointer, ahead, located, within_any
from verblattice.fca.kernels.search.state import (
    FOUND,
    NAMED,
    PLANES,
    WEIGHTS,
    Search,
    goes_on,
    record,
    sort,
    word_support,
)

_NARROW_FROM = 9
"""With this many children, it pays to cut the barred columns down to their parent first."""


@routine
def in_words(search: Search, candidates: Pointer, count: int, barred: Pointer, bars: int) -> None:
    """`barred` has room after it for the candidates, and all after `candidates` is free."""
    tally, min_support, planes = search.tally, search.min_support, located(search.tally[WEIGHTS])
    if not goes_on(tally, search.report, count * (count + bars) >> 3 | 16):
        return
    for lane in range(LANES):
        barred[bars + lane] = 0
    kept = 0
    for at in range(count):
        extent, seen = candidates[at], False
        for first in range(0, bars, LANES):
            seen |= within_any(extent, ahead(barred, first))
        candidates[kept] = extent
        kept += not seen
    sort(candidates, kept, True)
    count = previous = 0
    for at in range(kept):
        extent = barred[bars + count] = candidates[count] = candidates[at]
        count += extent != previous
        previous = extent
    tally[FOUND] += count
    for at in range(count if search.room else 0):
        record(search, word_support(candidates[at], planes, tally[PLANES]), candidates[at], tally[NAMED])
    below, plane_count = ahead(candidates, count), tally[PLANES]
    # Last first: each branch may then overwrite the barred sets after its own.
    for at in range(count - 2, -1, -1):
        extent, found = candidates[at], 0
        for later in range(at + 1, count):
            shared = below[found] = extent & candidates[later]
            found += (shared != extent) & (word_support(shared, planes, plane_count) >= min_support)
        if found >= _NARROW_FROM:
            narrow, kept = ahead(below, found), 0
            for bar in range(bars + at):
                shared = narrow[kept] = extent & barred[bar]
                kept += popcount(shared) >= (1 if plane_count else min_support)
            moved = ahead(narrow, kept + found + LANES)
            for later in range(found):
                moved[later] = below[later]
            in_words(search, moved, int(found), narrow, int(kept))
        elif found:
            in_words(search, below, int(found), barred, bars + at)


@step
def _spread(bits: int, words: Pointer, count: int) -> int:
    """Add a word for each of `bits`."""
    while bits:
        words[count] = bits & -bits
        count += 1
        bits &= bits - 1
    return count


@routine
def start_in_words(search: Search, count: int, bars: int, lone_barred: int) -> None:
    """The barred columns open `search.stack`, and the candidates are in `search.named`.

    In a sparse table most columns have one row. They are gathered in masks, so that each stands once.
    `lone_barred` has the rows that are known to have such a barred column.
    """
    barred, candidates = search.stack, ahead(search.stack, bars + count + 64 + LANES)
    kept = found = lone = 0
    some = lone_barred
    for at in range(bars):
        column = barred[kept] = barred[at]
        several = column & (column - 1) != 0
        kept += several
        some |= column
        lone_barred |= column * (not several)
    shared = 0
    for at in range(count):
        column = candidates[found] = search.named[2 * at]
        several = column & (column - 1) != 0
        found += several
        shared |= column * several
        lone |= column * (not several)
    search.tally[NAMED] = count
    kept = _spread(lone_barred & shared, barred, kept)
    in_words(search, candidates, _spread(lone & ~some, candidates, found), barred, kept)
