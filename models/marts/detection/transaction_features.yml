models:
  - name: transaction_features
    description: >
      One row per transaction. What was knowable when it happened? The columns depend on the layout, so
      feature_catalog stands in for a contract. It describes each, as do the comments in the compiled code.
    data_tests:
      - has_key:
          name: transaction_features_key
          arguments: {columns: [transaction_id], days: int_published_days}
    columns:
      - {name: transaction_id, data_type: string, description: '{{ doc("fraud_transaction_id") }}'}
      - {name: occurred_on, data_type: date, description: The local day.}
