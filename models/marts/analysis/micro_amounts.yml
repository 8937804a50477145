models:
  - name: micro_amounts
    description: >
      One row per amount under 1. Which amounts are used to test stolen cards?
    data_tests:
      - has_key: {arguments: {columns: [amount]}}
      - holds:
          name: micro_amounts_is_in_range
          arguments:
            condition: >
              frauds between 0 and transactions and fraud_rate between fraud_rate_low - 1e-12 and fraud_rate_high +
              1e-12 and amount < 1
    columns:
      - {name: amount, data_type: double, description: The exact amount.}
      - {name: transactions, data_type: bigint, description: '{{ doc("fraud_transactions") }}'}
      - {name: frauds, data_type: bigint, description: '{{ doc("fraud_frauds") }}'}
      - {name: fraud_rate, data_type: double, description: '{{ doc("fraud_fraud_rate") }}'}
      - {name: fraud_rate_low, data_type: double, description: '{{ doc("fraud_fraud_rate_low") }}'}
      - {name: fraud_rate_high, data_type: double, description: '{{ doc("fraud_fraud_rate_high") }}'}
