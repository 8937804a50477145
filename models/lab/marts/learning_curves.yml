models:
  - name: learning_curves
    config: {enabled: "{{ (true if var('fraud_lab') else false) | as_bool }}"}
    description: >
      One row per model version, detector, share of its training rows, and split. Would more data help? Empty until
      the lab has run.
    data_tests:
      - has_key:
          name: learning_curves_key
          arguments: {columns: [model_version, detector, training_share, split]}
      - holds:
          name: learning_curves_in_range
          arguments:
            condition: >
              coalesce(average_precision between 0 and 1.000001, problem is not null)
    columns:
      - {name: model_version, data_type: integer, description: '{{ doc("fraud_model_version") }}'}
      - {name: detector, data_type: string, description: '{{ doc("fraud_detector") }}'}
      - name: training_share
        data_type: double
        description: >
          The share of the detector's training rows, in both classes, that it was fitted on.
      - {name: split, data_type: string, description: "train (the rows that it was fitted on) or validation."}
      - {name: average_precision, data_type: double, description: '{{ doc("fraud_average_precision") }}'}
      - {name: roc_auc, data_type: double, description: '{{ doc("fraud_roc_auc") }}'}
      - {name: rows_used, data_type: bigint, description: '{{ doc("fraud_rows_used") }}'}
      - {name: frauds_used, data_type: bigint, description: '{{ doc("fraud_frauds_used") }}'}
      - {name: seconds_taken, data_type: double, description: '{{ doc("fraud_fit_seconds") }}'}
      - {name: problem, data_type: string, description: '{{ doc("fraud_trial_problem") }}'}
