"""The slow comparisons that `fraud_lab` switches on."""
