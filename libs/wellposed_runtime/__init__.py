"""What the services stand on: bus, database, errors and paging. No mathematics."""
