"""Every detector that the leaderboard compares, fitted on the same split as a model version."""
