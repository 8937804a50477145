models:
  - name: signal_histogram
    description: >
      One row per swept signal and bin that has transactions. Where along the signal does fraud lie?
    data_tests:
      - has_key: {arguments: {columns: [signal_name, bin_center]}}
      - holds:
          name: signal_histogram_is_in_range
          arguments:
            condition: >
              frauds between 0 and transactions and fraud_rate between fraud_rate_low - 1e-12 and fraud_rate_high +
              1e-12
    columns:
      - {name: signal_name, data_type: string, description: '{{ doc("fraud_signal_name") }}'}
      - {name: bin_center, data_type: double, description: The middle of the bin. A value halfway between two goes to the higher.}
      - {name: bin_width, data_type: double, description: The width of the bin.}
      - {name: transactions, data_type: bigint, description: '{{ doc("fraud_transactions") }}'}
      - {name: frauds, data_type: bigint, description: '{{ doc("fraud_frauds") }}'}
      - {name: fraud_rate, data_type: double, description: '{{ doc("fraud_fraud_rate") }}'}
      - {name: fraud_rate_low, data_type: double, description: '{{ doc("fraud_fraud_rate_low") }}'}
      - {name: fraud_rate_high, data_type: double, description: '{{ doc("fraud_fraud_rate_high") }}'}
      - {name: mean_fraud_amount, data_type: double, description: '{{ doc("fraud_mean_fraud_amount") }}'}
