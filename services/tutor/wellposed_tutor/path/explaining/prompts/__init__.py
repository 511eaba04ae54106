"""What a model is asked about explanations, as versioned files."""
