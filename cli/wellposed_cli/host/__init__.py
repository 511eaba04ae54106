"""Wires services, bus and database into one gRPC server."""
