models:
  - name: resampling_comparison
    config: {enabled: "{{ (true if var('fraud_lab') else false) | as_bool }}"}
    description: >
      One row per model version, detector, resampling method and split. Does evening out the classes help? Alerts are
      at an uncalibrated probability of 0.5. Empty until the lab has run.
    data_tests:
      - has_key:
          name: resampling_comparison_key
          arguments: {columns: [model_version, detector, resampling, split]}
      - holds:
          name: resampling_comparison_in_range
          arguments:
            condition: >
              coalesce(average_precision between 0 and 1.000001, problem is not null)
    columns:
      - {name: model_version, data_type: integer, description: '{{ doc("fraud_model_version") }}'}
      - {name: detector, data_type: string, description: '{{ doc("fraud_detector") }}'}
      - {name: resampling, data_type: string, description: "The method, as the fraud_resampling var takes it."}
      - {name: split, data_type: string, description: '{{ doc("fraud_judged_split") }}'}
      - name: is_best_on_validation
        data_type: boolean
        description: >
          The detector's method with the best average precision on validation.
      - {name: average_precision, data_type: double, description: '{{ doc("fraud_average_precision") }}'}
      - {name: roc_auc, data_type: double, description: '{{ doc("fraud_roc_auc") }}'}
      - {name: frauds_caught, data_type: bigint, description: '{{ doc("fraud_outcome_caught") }}'}
      - {name: frauds_missed, data_type: bigint, description: '{{ doc("fraud_outcome_missed") }}'}
      - {name: false_alarms, data_type: bigint, description: '{{ doc("fraud_outcome_false_alarms") }}'}
      - {name: alert_precision, data_type: double, description: '{{ doc("fraud_outcome_precision") }}'}
      - {name: fraud_recall, data_type: double, description: '{{ doc("fraud_outcome_recall") }}'}
      - {name: f1, data_type: double, description: '{{ doc("fraud_outcome_f1") }}'}
      - {name: rows_used, data_type: bigint, description: '{{ doc("fraud_rows_used") }}'}
      - {name: frauds_used, data_type: bigint, description: '{{ doc("fraud_frauds_used") }}'}
      - {name: seconds_taken, data_type: double, description: '{{ doc("fraud_fit_seconds") }}'}
      - {name: problem, data_type: string, description: '{{ doc("fraud_trial_problem") }}'}
