"""The guard: the only way from the tutor to a learner.

A learner's services are served by `outlet`, which sends nothing but a `Sealed` message. Only
`seal` makes one, and only if each text in the message is `Screened`. Only the `Gate` makes those.
Both types need the `stamp`, which no module outside this package may import.
"""

from wellposed_tutor.guard.gate import Gate, Secret
from wellposed_tutor.guard.passes import Screened, Sealed
from wellposed_tutor.guard.sealing import seal

__all__ = ["Gate", "Screened", "Sealed", "Secret", "seal"]
