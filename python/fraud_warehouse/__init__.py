"""The typed library behind the dbt Python models, the command line and the service."""
