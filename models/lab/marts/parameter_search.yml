models:
  - name: parameter_search
    config: {enabled: "{{ (true if var('fraud_lab') else false) | as_bool }}"}
    description: >
      One row per model version, detector and set of parameters, judged on validation. Which parameters rank best?
      Empty until the lab has run.
    data_tests:
      - has_key:
          name: parameter_search_key
          arguments: {columns: [model_version, detector, parameters]}
      - holds:
          name: parameter_search_in_range
          arguments:
            condition: >
              coalesce(average_precision between 0 and 1.000001, problem is not null)
    columns:
      - {name: model_version, data_type: integer, description: '{{ doc("fraud_model_version") }}'}
      - {name: detector, data_type: string, description: '{{ doc("fraud_detector") }}'}
      - name: parameters
        data_type: string
        description: >
          As JSON. For xgboost, the fraud_xgboost_params var takes it as it is.
      - name: is_best_on_validation
        data_type: boolean
        description: >
          The detector's parameters with the best average precision.
      - {name: average_precision, data_type: double, description: '{{ doc("fraud_average_precision") }}'}
      - {name: roc_auc, data_type: double, description: '{{ doc("fraud_roc_auc") }}'}
      - {name: rows_used, data_type: bigint, description: '{{ doc("fraud_rows_used") }}'}
      - {name: frauds_used, data_type: bigint, description: '{{ doc("fraud_frauds_used") }}'}
      - {name: seconds_taken, data_type: double, description: '{{ doc("fraud_fit_seconds") }}'}
      - {name: problem, data_type: string, description: '{{ doc("fraud_trial_problem") }}'}
