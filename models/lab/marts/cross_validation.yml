models:
  - name: cross_validation
    config: {enabled: "{{ (true if var('fraud_lab') else false) | as_bool }}"}
    description: >
      One row per model version, detector, scheme and fold of train and validation. How much does a random split
      flatter? Empty until the lab has run.
    data_tests:
      - has_key:
          name: cross_validation_key
          arguments: {columns: [model_version, detector, scheme, fold]}
      - holds:
          name: cross_validation_in_range
          arguments:
            condition: >
              coalesce(average_precision between 0 and 1.000001, problem is not null)
    columns:
      - {name: model_version, data_type: integer, description: '{{ doc("fraud_model_version") }}'}
      - {name: detector, data_type: string, description: '{{ doc("fraud_detector") }}'}
      - name: scheme
        data_type: string
        description: >
          stratified (shuffled rows) or forward_in_time (fitted only on what came before).
      - {name: fold, data_type: integer, description: "1 to 5."}
      - {name: average_precision, data_type: double, description: '{{ doc("fraud_average_precision") }}'}
      - {name: roc_auc, data_type: double, description: '{{ doc("fraud_roc_auc") }}'}
      - {name: mean_average_precision, data_type: double, description: "The mean over the scheme's folds."}
      - name: flattery
        data_type: double
        description: >
          The detector's stratified mean less its forward-in-time mean.
      - {name: transactions, data_type: bigint, description: "The transactions that the fold holds out."}
      - {name: frauds, data_type: bigint, description: "The frauds among them."}
      - {name: rows_used, data_type: bigint, description: '{{ doc("fraud_rows_used") }}'}
      - {name: frauds_used, data_type: bigint, description: '{{ doc("fraud_frauds_used") }}'}
      - {name: seconds_taken, data_type: double, description: '{{ doc("fraud_fit_seconds") }}'}
      - {name: problem, data_type: string, description: '{{ doc("fraud_trial_problem") }}'}
