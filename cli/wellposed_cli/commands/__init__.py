"""One module for each command.

`--help` loads them all, so each imports gRPC and the services inside its function.
"""
