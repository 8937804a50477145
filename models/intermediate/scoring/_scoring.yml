models:
  - name: int_scoring_versions
    description: >
      One row per model version that scores in this build: the incumbent, its challengers and a pinned one.

  - name: int_undecided_rows
    description: >
      One row per transaction that had no lasting decision when this build began.

  - name: int_unscored_features
    description: >
      One row per transaction and scoring version that still needs a score. A version scores all undecided rows, and
      all from its validation split on.

  - name: prediction_ledger
    description: >
      One row per transaction and model version that scored it.

  - name: int_scored_transactions
    description: >
      One row per standing prediction, with the transaction and its label as known now.
