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
  - name: concentration_is_the_share_of_frauds_over_the_share_of_transactions
    model: fraud_by_amount_bucket
    given:
      - input: ref('fraud_warehouse', 'int_daily_buckets')
        rows:
          - {bucket: micro, is_fraud: true, row_count: 1}
          - {bucket: micro, is_fraud: false, row_count: 1}
          - {bucket: small, is_fraud: true, row_count: 1}
          - {bucket: large, is_fraud: false, row_count: 1}
    expect:
      rows:
        - {bucket: micro, transactions: 2, concentration_index: 1}
        - {bucket: small, transactions: 1, concentration_index: 2}
        - {bucket: large, transactions: 1, concentration_index: 0}
