"""Fitting, storing and running the models."""
