"""Finding what is near among many shapes."""
