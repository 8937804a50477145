models:
  - name: int_scoring_versions
    description: >
      One row per model version that may score in this build: the incumbent and its challengers with their refits, and a
      pinned one.

  - name: int_model_turns
    description: >
      One row per base version and load of transactions, with the version that scores the load for it: its newest refit
      from before the load, or else itself.

  - name: int_undecided_rows
    description: >
      One row per transaction that had no lasting decision when this build began.

  - name: int_unscored_rows
    description: >
      One row per transaction and scoring version that still needs a score. A base version and its refits take
      turns to score all undecided rows, and all from its validation split on.

  - name: int_unscored_features
    description: >
      One row per transaction and version that still needs a score, with the transaction's features.

  - name: prediction_ledger
    description: >
      One row per transaction and model version that scored it.

  - name: int_score_days
    description: One row per local day, with a day_digest that also changes with its scores and whose turn they were.

  - name: int_scored_transactions
    description: >
      One row per standing prediction, with the transaction and its label as known now.
