models:
  - name: amount_by_hour
    description: >
      One row per hour of day, amount bucket and class. Does fraud pick other amounts and hours than customers do?
    data_tests:
      - has_key: {arguments: {columns: [hour_of_day, bucket_order, is_fraud]}}
      - holds:
          name: amount_by_hour_is_in_range
          arguments:
            condition: >
              hour_of_day between 0 and 23 and share_of_class between 0 and 1
    columns:
      - {name: hour_of_day, data_type: integer, description: '{{ doc("fraud_hour_of_day") }}'}
      - {name: bucket_order, data_type: integer, description: '{{ doc("fraud_bucket_order") }}'}
      - {name: bucket, data_type: string, description: '{{ doc("fraud_bucket") }}'}
      - {name: is_fraud, data_type: boolean, description: '{{ doc("fraud_is_fraud") }}'}
      - {name: transactions, data_type: bigint, description: '{{ doc("fraud_transactions") }}'}
      - {name: total_amount, data_type: double, description: The total amount of these transactions.}
      - {name: share_of_class, data_type: double, description: "The cell's share of its class, so that the two grids can be compared."}
