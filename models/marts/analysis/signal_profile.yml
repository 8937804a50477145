models:
  - name: signal_profile
    description: >
      One row per signal and class. How is each signal spread among frauds and among legitimate transactions?
    data_tests:
      - has_key: {arguments: {columns: [signal_name, is_fraud]}}
      - holds:
          name: signal_profile_is_in_range
          arguments:
            condition: >
              rows_used <= transactions and median_value between min_value and max_value
    columns:
      - {name: signal_name, data_type: string, description: '{{ doc("fraud_signal_name") }}'}
      - {name: signal_order, data_type: integer, description: Sorts the signals as the layout lists them.}
      - {name: is_fraud, data_type: boolean, description: '{{ doc("fraud_is_fraud") }}'}
      - {name: transactions, data_type: bigint, description: The transactions of this class that have a value; estimated where sampled.}
      - {name: rows_used, data_type: bigint, description: The rows that the figures rest on.}
      - {name: is_sampled, data_type: boolean, description: '{{ doc("fraud_is_sampled") }}'}
      - {name: mean_value, data_type: double, description: The mean.}
      - {name: stddev_value, data_type: double, description: The sample standard deviation.}
      - {name: min_value, data_type: double, description: The smallest value among the rows used.}
      - {name: q1_value, data_type: double, description: "The first quartile, interpolated."}
      - {name: median_value, data_type: double, description: "The median, interpolated."}
      - {name: q3_value, data_type: double, description: "The third quartile, interpolated."}
      - {name: max_value, data_type: double, description: The largest value among the rows used.}

unit_tests:
  - name: a_constant_signal_has_its_own_value_as_mean
    model: signal_profile
    given:
      - input: ref('fraud_warehouse', 'int_sampled_values')
        rows:
          - {signal_order: 1, is_fraud: false, weight: 2, signal_value: 0.1}
          - {signal_order: 1, is_fraud: false, weight: 2, signal_value: 0.1}
          - {signal_order: 1, is_fraud: false, weight: 2, signal_value: 0.1}
    expect:
      rows: [{transactions: 6, rows_used: 3, is_sampled: true, mean_value: 0.1, stddev_value: 0}]
