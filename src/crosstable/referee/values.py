"""Following a match by changed values. Changes are a JSON merge patch (RFC 7386) on the match's view.

In such a patch a null removes a name, so here a name that is null and one that is absent are the same.
"""

import json
from collections.abc import Mapping
from hashlib import blake2b
from typing import Any

Values = Mapping[str, Any]


def changes(old: Values, new: Values) -> dict[str, Any]:
    """What turns one view into the other. From an empty `old` it is the whole view."""
    patch: dict[str, Any] = {name: None for name in old if name not in new and old[name] is not None}
    for name, value in new.items():
        if (before := old.get(name)) != value:
            inner = before if isinstance(before, dict) else {}
            patch[name] = changes(inner, value) if isinstance(value, dict) else value
    return patch


def patched(view: Values, patch: Values) -> dict[str, Any]:
    merged = dict(view)
    for name, value in patch.items():
        if value is None:
            merged.pop(name, None)
        elif isinstance(value, dict):
            before = merged.get(name)
            merged[name] = patched(before if isinstance(before, dict) else {}, value)
        else:
            merged[name] = value
    return merged


def fingerprint(view: Values) -> str:
    """A follower has drifted if that of its view's essentials is not the master's at the same event."""
    return blake2b(json.dumps(changes({}, view), sort_keys=True).encode(), digest_size=8).hexdigest()
