"""Commands that take many rows: send them to the verifier, and word a reply for each."""
