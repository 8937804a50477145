models:
  - name: int_split_plan
    description: >
      One row. Where the mature transactions would be split into train, validation, gap and test today.

  - name: int_training_plan
    description: >
      One row. The model version to train next; trained_because is null while none is due.

  - name: int_training_rows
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

  - name: int_standing_models
    description: >
      One row per model version that was trained on no load since taken back.
