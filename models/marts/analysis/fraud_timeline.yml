models:
  - name: fraud_timeline
    description: >
      One row per clock hour that has transactions. Is fraud rising, and when did it burst?
    data_tests:
      - has_key: {arguments: {columns: [hour_start]}}
      - holds:
          name: fraud_timeline_is_in_range
          arguments:
            condition: >
              frauds between 0 and transactions and fraud_rate between fraud_rate_low - 1e-12 and fraud_rate_high +
              1e-12 and trailing_24h_fraud_rate between 0 and 1
    columns:
      - {name: hour_start, data_type: timestamp, description: "The start of the hour, on the layout's wall clock."}
      - {name: transactions, data_type: bigint, description: '{{ doc("fraud_transactions") }}'}
      - {name: frauds, data_type: bigint, description: '{{ doc("fraud_frauds") }}'}
      - {name: fraud_rate, data_type: double, description: '{{ doc("fraud_fraud_rate") }}'}
      - {name: fraud_rate_low, data_type: double, description: '{{ doc("fraud_fraud_rate_low") }}'}
      - {name: fraud_rate_high, data_type: double, description: '{{ doc("fraud_fraud_rate_high") }}'}
      - {name: fraud_amount, data_type: double, description: '{{ doc("fraud_fraud_amount") }}'}
      - {name: trailing_24h_fraud_rate, data_type: double, description: The fraud rate of this hour and the 23 before it on the clock.}
      - {name: cumulative_frauds, data_type: bigint, description: Frauds up to the end of this hour.}

unit_tests:
  - name: the_trailing_rate_counts_clock_hours_not_rows
    model: fraud_timeline
    given:
      - input: ref('fraud_warehouse', 'int_daily_volumes')
        rows:
          - {hour_start: "2025-01-01 00:00:00", is_fraud: true, is_judged: true, row_count: 1}
          - {hour_start: "2025-01-01 23:00:00", is_fraud: false, is_judged: true, row_count: 1}
          - {hour_start: "2025-01-02 00:00:00", is_fraud: false, is_judged: true, row_count: 1}
    expect:
      rows:
        - {hour_start: "2025-01-01 00:00:00", trailing_24h_fraud_rate: 1, cumulative_frauds: 1}
        - {hour_start: "2025-01-01 23:00:00", trailing_24h_fraud_rate: 0.5, cumulative_frauds: 1}
        - {hour_start: "2025-01-02 00:00:00", trailing_24h_fraud_rate: 0, cumulative_frauds: 1}
