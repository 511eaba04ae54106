"""Mathematics built on the kernel's parse. Nothing here takes part in a verdict."""
