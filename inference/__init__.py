"""Chat and embedding models. Free of Django."""
