"""Small schemas whose pools can be counted by hand."""

import uuid

# 13 roots, 13 poles and 2 quotients make 338. Root and pole coincide in 13 * 2 of them.
CARELESS_RATIONAL = """\
schema "careless"
family rational
title "Fractions"
answer { r: int in [-6, 6] }
param {
  k: int in [-6, 6]
  q: int in [2, 3]
  p: q * (r - k) - r
}
ask "Solve {poly}"
"""


def quadratics(low=1, high=6, a="1", b="-a * (r + s)", require="r < s", name=None):
    """Without a name it is unlike any other schema, and so gets a pool of its own."""
    return f"""\
schema "{name or "q" + uuid.uuid4().hex}"
family quadratic
title "Roots from {low} to {high}"
answer {{
  r: int in [{low}, {high}]
  s: int in [{low}, {high}]
}}
param {{
  a: {a}
  b: {b}
  c: a * r * s
}}
require {{ {require} }}
ask "Solve {{poly}} = 0"
"""
