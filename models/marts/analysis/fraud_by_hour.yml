models:
  - name: fraud_by_hour
    description: >
      One row per hour of day. When should the review desk be staffed? Transactions that have a date and no
      time of day are left out.
    data_tests:
      - has_key: {arguments: {columns: [hour_of_day]}}
      - holds:
          name: fraud_by_hour_is_in_range
          arguments:
            condition: >
              frauds between 0 and transactions and fraud_rate between fraud_rate_low - 1e-12 and fraud_rate_high +
              1e-12 and hour_of_day between 0 and 23 and risk_flag in ('high', 'elevated', 'normal')
    columns:
      - {name: hour_of_day, data_type: integer, description: '{{ doc("fraud_hour_of_day") }}'}
      - {name: transactions, data_type: bigint, description: '{{ doc("fraud_transactions") }}'}
      - {name: frauds, data_type: bigint, description: '{{ doc("fraud_frauds") }}'}
      - {name: fraud_rate, data_type: double, description: '{{ doc("fraud_fraud_rate") }}'}
      - {name: fraud_rate_low, data_type: double, description: '{{ doc("fraud_fraud_rate_low") }}'}
      - {name: fraud_rate_high, data_type: double, description: '{{ doc("fraud_fraud_rate_high") }}'}
      - {name: mean_amount, data_type: double, description: '{{ doc("fraud_mean_amount") }}'}
      - {name: mean_fraud_amount, data_type: double, description: '{{ doc("fraud_mean_fraud_amount") }}'}
      - {name: fraud_amount, data_type: double, description: '{{ doc("fraud_fraud_amount") }}'}
      - {name: day_part, data_type: string, description: "`night`, `morning`, `afternoon` or `evening`: six hours each from midnight."}
      - {name: fraud_rate_rank, data_type: integer, description: 1 for the highest fraud rate. Equal rates share a rank.}
      - {name: risk_flag, data_type: string, description: "`high` above 1.75 times the overall fraud rate, `elevated` above that rate, else `normal`."}

unit_tests:
  - name: a_rate_on_a_limit_is_not_above_it
    model: fraud_by_hour
    given:
      - input: ref('fraud_warehouse', 'int_daily_volumes')
        format: csv
        rows: |
          hour_start,is_fraud,has_clock_time,is_judged,row_count
          2025-01-01 00:00:00,true,false,true,1
          2025-01-01 00:00:00,true,true,true,1
          2025-01-01 01:00:00,true,true,true,1
          2025-01-01 05:00:00,true,true,true,1
          2025-01-01 06:00:00,true,true,true,1
          2025-01-02 06:00:00,false,true,true,2
          2025-01-02 23:00:00,false,true,true,1
          2025-01-03 23:00:00,true,true,false,1
    expect:
      format: csv
      rows: |
        hour_of_day,transactions,day_part,fraud_rate_rank,risk_flag
        0,1,night,1,elevated
        1,1,night,1,elevated
        5,1,night,1,elevated
        6,3,morning,4,normal
        23,1,evening,5,normal
