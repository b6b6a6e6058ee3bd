"""Cases for Volcano."""
