"""Hostile values, and how long to try them. CROSSTABLE_FUZZ=50 tries 50 times as many, with a new seed."""

import copy
import os

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

TIMES = int(os.environ.get("CROSSTABLE_FUZZ", 1))


def trying(examples, *, shrink=True):
    return settings(
        max_examples=examples * TIMES,
        derandomize=TIMES == 1,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.explicit, Phase.generate, *[Phase.shrink] * shrink],
    )


EDGES = [
    -1,
    0,
    1,
    2,
    3,
    2**31,
    2**63,
    -(2**63) - 1,
    10**30,
    10**400,
    1e308,
    0.5,
    "",
    "\0",
    "\ud800",
    "x" * 300,
]
scalars = st.one_of(
    st.sampled_from(EDGES), st.integers(-2, 70), st.none(), st.booleans(), st.floats(), st.text(max_size=8)
)
values = scalars | st.recursive(
    scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=5,
)


@st.composite
def spoilt(draw, document, least=1):
    """A copy in which a few values are dropped, or replaced by anything or by a neighbour."""
    document = copy.deepcopy(document)
    for _ in range(draw(st.integers(least, 2))):
        # Every name is as likely as any other, however many events have it.
        places = {}
        for holder, key in _places(document):
            places.setdefault(key if isinstance(key, str) else "", []).append((holder, key))
        if not places:
            break
        alike = places[draw(st.sampled_from(sorted(places)))]
        (holder, key), (other, other_key) = (alike[draw(st.integers(0, len(alike) - 1))] for _ in range(2))
        if draw(st.integers(0, 7)) == 7:
            del holder[key]
        else:
            holder[key] = copy.deepcopy(draw(values | st.just(other[other_key])))
    return document


def _places(value):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield value, key
            yield from _places(inner)
