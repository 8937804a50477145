"""Files into append-only ledgers."""
