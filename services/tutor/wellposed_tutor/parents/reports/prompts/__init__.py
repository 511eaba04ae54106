"""What a model is asked, when it polishes a report."""
