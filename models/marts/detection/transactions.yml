models:
  - name: transactions
    description: >
      One row per transaction. What happened, and what is known of it today?
    data_tests:
      - has_key:
          name: transactions_key
          arguments: {columns: [transaction_id], days: int_published_days}
      - holds:
          name: transactions_in_range
          arguments:
            days: int_published_days
            condition: >
              amount >= 0 and occurred_at is not null and coalesce(label_known_at >= occurred_at, is_fraud is null)
    columns:
      - {name: transaction_id, data_type: string, description: '{{ doc("fraud_transaction_id") }}'}
      - {name: occurred_at, data_type: timestamp, description: '{{ doc("fraud_occurred_at") }}'}
      - name: occurred_local_at
        data_type: timestamp
        description: >
          The same moment on the clock of the layout's time zone.
      - {name: amount, data_type: double, description: '{{ doc("fraud_transaction_amount") }}'}
      - {name: currency, data_type: string, description: "The currency that it was paid in, where the layout maps one."}
      - {name: original_amount, data_type: double, description: The amount in that currency.}
      - {name: outcome, data_type: string, description: '{{ doc("fraud_outcome") }}'}
      - {name: network, data_type: string, description: "The card's network, as the export writes it."}
      - {name: refunded_amount, data_type: double, description: How much of it has been refunded.}
      - {name: account_id, data_type: string, description: '{{ doc("fraud_account_id") }}'}
      - {name: counterparty_id, data_type: string, description: "The merchant, terminal or receiving account."}
      - {name: device_id, data_type: string, description: The device used.}
      - {name: ip_address, data_type: string, description: The IP address used.}
      - {name: place, data_type: string, description: The name of the place.}
      - {name: is_fraud, data_type: boolean, description: '{{ doc("fraud_label") }}'}
      - {name: label_source, data_type: string, description: "What the label stands on: dispute, fraud_warning, report, verdict, file or silence."}
      - {name: label_known_at, data_type: timestamp, description: "When the present label became known, in UTC."}
      - {name: fraud_loss, data_type: double, description: "What it cost if it is a known fraud: the amount paid, less refunds, and 0 once its dispute is won."}
      - {name: is_mature, data_type: boolean, description: '{{ doc("fraud_is_mature") }}'}
      - {name: occurred_on, data_type: date, description: The local day.}
