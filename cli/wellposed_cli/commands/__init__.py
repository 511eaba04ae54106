"""One module for each command.

All of them load at every start, so each imports gRPC and the services inside its function.
"""
