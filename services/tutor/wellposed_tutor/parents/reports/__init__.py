"""Weekly reports: made once for each link and week, and pushed once."""
