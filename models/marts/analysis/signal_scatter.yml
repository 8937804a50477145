models:
  - name: signal_scatter
    description: >
      One row per transaction in a small seeded sample of each class. What do the zones look like?
    data_tests:
      - has_key: {arguments: {columns: [transaction_id]}}
      - holds:
          name: signal_scatter_is_in_range
          arguments:
            condition: >
              transactions_represented >= 1 and zone is not null
    columns:
      - {name: transaction_id, data_type: string, description: The transaction drawn.}
      - {name: is_fraud, data_type: boolean, description: '{{ doc("fraud_is_fraud") }}'}
      - {name: amount, data_type: double, description: Its amount.}
      - {name: x_signal, data_type: string, description: '{{ doc("fraud_x_signal") }}'}
      - {name: y_signal, data_type: string, description: '{{ doc("fraud_y_signal") }}'}
      - {name: x_value, data_type: double, description: Its value of `x_signal`.}
      - {name: y_value, data_type: double, description: Its value of `y_signal`.}
      - {name: zone_order, data_type: integer, description: '{{ doc("fraud_zone_order") }}'}
      - {name: zone, data_type: string, description: '{{ doc("fraud_zone") }}'}
      - {name: transactions_represented, data_type: double, description: How many transactions of its class the point stands for.}
