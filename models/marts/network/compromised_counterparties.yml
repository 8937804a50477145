models:
  - name: compromised_counterparties
    description: >
      One row per counterparty where more accounts were recently defrauded than chance explains. Where is fraud
      concentrated now?
    data_tests:
      - has_key: {arguments: {columns: [counterparty_id]}}
      - holds:
          name: compromised_counterparties_is_in_range
          arguments:
            condition: >
              defrauded_accounts > expected_accounts and known_frauds between defrauded_accounts and transactions
    columns:
      - {name: counterparty_rank, data_type: bigint, description: '{{ doc("fraud_counterparty_rank") }}'}
      - {name: counterparty_id, data_type: string, description: '{{ doc("fraud_counterparty_id") }}'}
      - {name: transactions, data_type: bigint, description: "Its transactions in the window, labelled or not."}
      - {name: known_frauds, data_type: bigint, description: '{{ doc("fraud_known_frauds") }}'}
      - {name: known_fraud_amount, data_type: double, description: '{{ doc("fraud_known_fraud_amount") }}'}
      - {name: fraud_rate, data_type: double, description: "The fraud rate of its mature, labelled transactions in the window."}
      - {name: defrauded_accounts, data_type: bigint, description: Accounts with a known fraud here. A transaction with no account counts as one.}
      - {name: expected_accounts, data_type: double, description: How many there would be at the rate of all counterparties.}
      - {name: fraud_surprise, data_type: double, description: '{{ doc("fraud_surprise") }}'}
      - {name: first_fraud_at, data_type: timestamp, description: "Its first known fraud in the window, in UTC."}
      - {name: last_fraud_at, data_type: timestamp, description: "Its last known fraud, in UTC."}
      - {name: exposure, data_type: double, description: '{{ doc("fraud_exposure") }}'}
