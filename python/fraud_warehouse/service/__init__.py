"""Decides live transactions with the SQL and the models that the last build published."""
