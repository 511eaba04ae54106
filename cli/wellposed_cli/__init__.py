"""The `wellposed` command, and the host that wires the services together."""
