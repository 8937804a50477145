models:
  - name: fraud_by_amount_bucket
    description: >
      One row per amount bucket. Which sizes of payment carry the fraud?
    data_tests:
      - has_key: {arguments: {columns: [bucket_order]}}
      - holds:
          name: fraud_by_amount_bucket_is_in_range
          arguments:
            condition: >
              frauds between 0 and transactions and fraud_rate between fraud_rate_low - 1e-12 and fraud_rate_high +
              1e-12 and share_of_transactions between 0 and 1
    columns:
      - {name: bucket_order, data_type: integer, description: '{{ doc("fraud_bucket_order") }}'}
      - {name: bucket, data_type: string, description: '{{ doc("fraud_bucket") }}'}
      - {name: lower_edge, data_type: double, description: The smallest amount in the bucket; null for the first.}
      - {name: upper_edge, data_type: double, description: The smallest amount in the next bucket; null for the last.}
      - {name: transactions, data_type: bigint, description: '{{ doc("fraud_transactions") }}'}
      - {name: frauds, data_type: bigint, description: '{{ doc("fraud_frauds") }}'}
      - {name: fraud_rate, data_type: double, description: '{{ doc("fraud_fraud_rate") }}'}
      - {name: fraud_rate_low, data_type: double, description: '{{ doc("fraud_fraud_rate_low") }}'}
      - {name: fraud_rate_high, data_type: double, description: '{{ doc("fraud_fraud_rate_high") }}'}
      - {name: mean_amount, data_type: double, description: '{{ doc("fraud_mean_amount") }}'}
      - {name: fraud_amount, data_type: double, description: '{{ doc("fraud_fraud_amount") }}'}
      - {name: share_of_transactions, data_type: double, description: The bucket's share of all transactions.}
      - {name: share_of_frauds, data_type: double, description: The bucket's share of all frauds.}
      - {name: concentration_index, data_type: double, description: The bucket's fraud rate over the overall rate.}

unit_tests:
  - name: a_bucket_includes_its_lower_edge
    model: fraud_by_amount_bucket
    given:
      - input: ref('amount_buckets')
        rows: [{bucket: large, lower_edge: 10}, {bucket: micro}, {bucket: small, lower_edge: 1}]
      - input: ref('fraud_warehouse', 'int_mature_transactions')
        rows:
          - {amount: 0, is_fraud: true}
          - {amount: 0.99, is_fraud: false}
          - {amount: 1, is_fraud: true}
          - {amount: 10, is_fraud: false}
    expect:
      rows:
        - {bucket_order: 1, bucket: micro, transactions: 2, concentration_index: 1}
        - {bucket_order: 2, bucket: small, transactions: 1, concentration_index: 2}
        - {bucket_order: 3, bucket: large, transactions: 1, concentration_index: 0}
