"""Language models, behind any OpenAI-compatible server. Only `client` loads the HTTP library."""
