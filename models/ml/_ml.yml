models:
  - name: split_plan
    description: >
      One row. Where the mature transactions would be split into train, validation, gap and test today.

  - name: training_plan
    description: >
      One row. The model version to train next; trained_because is null while none is due.

  - name: training_rows
    description: >
      One row per train, validation or test transaction of split_plan, with its features. Where legitimate rows are
      sampled, weight is how many each stands for.

  - name: model_ledger
    description: >
      One row per model version ever trained: the registry. It holds XGBoost in its own format, the Isolation Forest
      in Treelite's, and the calibration.
    data_tests:
      - has_key:
          name: model_ledger_key
          arguments: {columns: [model_version]}

  - name: standing_models
    description: >
      One row per model version that was trained on no load since taken back.

  - name: scoring_versions
    description: >
      One row per model version that scores in this build: the incumbent, its challengers and a pinned one.

  - name: undecided_rows
    description: >
      One row per transaction that had no lasting decision when this build began.

  - name: unscored_features
    description: >
      One row per transaction and scoring version that still needs a score. A version scores all undecided rows, and
      all from its validation split on.

  - name: prediction_ledger
    description: >
      One row per transaction and model version that scored it.

  - name: scored_transactions
    description: >
      One row per standing prediction, with the transaction and its label as known now.
