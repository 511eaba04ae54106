"""Mixed calls on the local cluster, with random kills and bursts of overload."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "deploy"))
