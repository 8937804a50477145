models:
  - name: fraud_by_segment
    description: >
      One row per value of each category, and for micro against other amounts. Where is fraud more common than
      usual?
    data_tests:
      - has_key: {arguments: {columns: [segment_name, segment_value]}}
      - holds:
          name: fraud_by_segment_is_in_range
          arguments:
            condition: >
              frauds between 0 and transactions and fraud_rate between fraud_rate_low - 1e-12 and fraud_rate_high +
              1e-12
    columns:
      - {name: segment_name, data_type: string, description: "One of the layout's categories, or `amount`."}
      - {name: segment_value, data_type: string, description: "The category's value or `(blank)`. For `amount`, `micro` (under 1) or `other`."}
      - {name: transactions, data_type: bigint, description: '{{ doc("fraud_transactions") }}'}
      - {name: frauds, data_type: bigint, description: '{{ doc("fraud_frauds") }}'}
      - {name: fraud_rate, data_type: double, description: '{{ doc("fraud_fraud_rate") }}'}
      - {name: fraud_rate_low, data_type: double, description: '{{ doc("fraud_fraud_rate_low") }}'}
      - {name: fraud_rate_high, data_type: double, description: '{{ doc("fraud_fraud_rate_high") }}'}
      - {name: mean_amount, data_type: double, description: '{{ doc("fraud_mean_amount") }}'}
      - {name: fraud_amount, data_type: double, description: '{{ doc("fraud_fraud_amount") }}'}
      - {name: lift, data_type: double, description: The segment's fraud rate over the overall rate.}
