"""NATS, PostgreSQL and the services as processes on loopback: for `make cluster` and tests."""
