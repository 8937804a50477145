models:
  - name: predictions
    description: >
      One row per transaction and model version that scored it. How likely is it to be fraud?
    data_tests:
      - has_key:
          name: predictions_key
          arguments: {columns: [transaction_id, model_version], days: int_published_days}
      - holds:
          name: predictions_in_range
          arguments:
            days: int_published_days
            condition: >
              fraud_probability between 0 and 1 and anomaly_score between 0 and 1 and split in ('train', 'gap',
              'validation', 'test', 'live', 'backfill')
    columns:
      - {name: transaction_id, data_type: string, description: '{{ doc("fraud_transaction_id") }}'}
      - {name: occurred_at, data_type: timestamp, description: '{{ doc("fraud_occurred_at") }}'}
      - {name: amount, data_type: double, description: '{{ doc("fraud_transaction_amount") }}'}
      - {name: model_version, data_type: integer, description: '{{ doc("fraud_model_version") }}'}
      - {name: raw_score, data_type: double, description: "XGBoost's log-odds before calibration."}
      - {name: fraud_probability, data_type: double, description: '{{ doc("fraud_probability") }}'}
      - {name: risk_tier, data_type: string, description: "high over 0.7, medium over 0.3, else low."}
      - {name: anomaly_score, data_type: double, description: '{{ doc("fraud_anomaly_score") }}'}
      - {name: is_fraud, data_type: boolean, description: '{{ doc("fraud_label") }}'}
      - {name: split, data_type: string, description: '{{ doc("fraud_split") }}'}
      - {name: occurred_on, data_type: date, description: The local day.}
