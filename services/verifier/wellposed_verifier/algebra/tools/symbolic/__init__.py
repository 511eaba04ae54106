"""What the tools ask of SymPy. Only a worker process imports these modules."""
