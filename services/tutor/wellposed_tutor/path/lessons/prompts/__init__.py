"""What a model is asked, for the framing of a lesson."""
