models:
  - name: threshold_curves
    description: >
      One row per model version, detector, split, cost model and threshold, for at most about 200 thresholds. What
      happens to precision, recall and cost as the threshold moves?
    data_tests:
      - has_key:
          name: threshold_curves_key
          arguments: {columns: [model_version, detector, split, cost_model, threshold]}
      - holds:
          name: threshold_curves_in_range
          arguments:
            condition: >
              alerts > 0 and alert_precision between 0 and 1 and coalesce(fraud_recall, 0) between 0 and 1 and
              coalesce(false_positive_rate, 0) between 0 and 1
    columns:
      - {name: model_version, data_type: integer, description: '{{ doc("fraud_model_version") }}'}
      - {name: detector, data_type: string, description: '{{ doc("fraud_detector") }}'}
      - {name: split, data_type: string, description: '{{ doc("fraud_judged_split") }}'}
      - {name: cost_model, data_type: string, description: '{{ doc("fraud_cost_model") }}'}
      - {name: threshold, data_type: double, description: "Alert at this score or above."}
      - name: is_chosen
        data_type: boolean
        description: >
          This point has the alerts of the leaderboard's threshold, chosen on validation under fraud_cost_model.
      - {name: alerts, data_type: bigint, description: '{{ doc("fraud_outcome_alerts") }}'}
      - {name: frauds_caught, data_type: bigint, description: '{{ doc("fraud_outcome_caught") }}'}
      - {name: false_alarms, data_type: bigint, description: '{{ doc("fraud_outcome_false_alarms") }}'}
      - {name: alert_precision, data_type: double, description: '{{ doc("fraud_outcome_precision") }}'}
      - {name: fraud_recall, data_type: double, description: '{{ doc("fraud_outcome_recall") }}'}
      - name: false_positive_rate
        data_type: double
        description: >
          The share of legitimate transactions that raise an alert.
      - {name: total_cost, data_type: double, description: '{{ doc("fraud_total_cost") }}'}
      - {name: net_savings, data_type: double, description: '{{ doc("fraud_net_savings") }}'}
