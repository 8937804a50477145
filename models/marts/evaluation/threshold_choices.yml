models:
  - name: threshold_choices
    description: >
      One row per model version, way of choosing XGBoost's threshold, and split. Where should we cut, and what does
      each choice save?
    data_tests:
      - has_key:
          name: threshold_choices_key
          arguments: {columns: [model_version, threshold_choice, split]}
      - holds:
          name: threshold_choices_in_range
          arguments:
            condition: >
              threshold_choice in ('half', 'best_f1', 'best_f2', 'least_cost', 'amount_aware') and split in
              ('validation', 'test') and alerts = frauds_caught + false_alarms and (alert_probability is null) =
              (threshold_choice = 'amount_aware')
    columns:
      - {name: model_version, data_type: integer, description: '{{ doc("fraud_model_version") }}'}
      - name: threshold_choice
        data_type: string
        description: >
          half, best_f1, best_f2, least_cost or amount_aware. Each is chosen on validation.
      - {name: split, data_type: string, description: '{{ doc("fraud_judged_split") }}'}
      - {name: is_in_use, data_type: boolean, description: "The fraud_threshold var names this choice."}
      - {name: alert_probability, data_type: double, description: '{{ doc("fraud_alert_probability") }}'}
      - {name: alerts, data_type: bigint, description: '{{ doc("fraud_outcome_alerts") }}'}
      - {name: frauds_caught, data_type: bigint, description: '{{ doc("fraud_outcome_caught") }}'}
      - {name: frauds_missed, data_type: bigint, description: '{{ doc("fraud_outcome_missed") }}'}
      - {name: false_alarms, data_type: bigint, description: '{{ doc("fraud_outcome_false_alarms") }}'}
      - {name: legitimate_passed, data_type: bigint, description: '{{ doc("fraud_outcome_passed") }}'}
      - {name: accuracy, data_type: double, description: '{{ doc("fraud_outcome_accuracy") }}'}
      - {name: alert_precision, data_type: double, description: '{{ doc("fraud_outcome_precision") }}'}
      - {name: fraud_recall, data_type: double, description: '{{ doc("fraud_outcome_recall") }}'}
      - {name: f1, data_type: double, description: '{{ doc("fraud_outcome_f1") }}'}
      - {name: f2, data_type: double, description: '{{ doc("fraud_outcome_f2") }}'}
      - {name: mcc, data_type: double, description: '{{ doc("fraud_outcome_mcc") }}'}
      - {name: total_cost, data_type: double, description: '{{ doc("fraud_total_cost") }}'}
      - {name: net_savings, data_type: double, description: '{{ doc("fraud_net_savings") }}'}
      - {name: cost_model, data_type: string, description: '{{ doc("fraud_cost_model") }}'}
