models:
  - name: signal_correlations
    description: >
      One row per pair of signals. Which signals repeat each other?
    data_tests:
      - has_key: {arguments: {columns: [x_signal, y_signal]}}
      - holds:
          name: signal_correlations_is_in_range
          arguments:
            condition: >
              x_order < y_order and coalesce(abs(correlation), 0) <= 1 + 1e-9
    columns:
      - {name: x_signal, data_type: string, description: '{{ doc("fraud_x_signal") }}'}
      - {name: y_signal, data_type: string, description: '{{ doc("fraud_y_signal") }}'}
      - {name: x_order, data_type: integer, description: Sorts `x_signal` as the layout lists the signals.}
      - {name: y_order, data_type: integer, description: "Sorts `y_signal`, which is always the later of the two."}
      - {name: correlation, data_type: double, description: Pearson's correlation over the rows that have both; null for a constant signal.}
      - {name: rows_used, data_type: bigint, description: The transactions looked at.}
      - {name: is_sampled, data_type: boolean, description: '{{ doc("fraud_is_sampled") }}'}
