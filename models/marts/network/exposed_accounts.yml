models:
  - name: exposed_accounts
    description: >
      One row per compromised counterparty and account that was there from its `first_fraud_at` on. Whose cards
      should be watched or replaced?
    data_tests:
      - has_key: {arguments: {columns: [counterparty_id, account_id]}}
      - holds:
          name: exposed_accounts_is_in_range
          arguments:
            condition: >
              known_frauds between 0 and transactions
    columns:
      - {name: counterparty_rank, data_type: bigint, description: '{{ doc("fraud_counterparty_rank") }}'}
      - {name: counterparty_id, data_type: string, description: '{{ doc("fraud_counterparty_id") }}'}
      - {name: account_id, data_type: string, description: '{{ doc("fraud_account_id") }}'}
      - {name: transactions, data_type: bigint, description: The account's transactions there in that time.}
      - {name: amount, data_type: double, description: Their total amount.}
      - {name: known_frauds, data_type: bigint, description: '{{ doc("fraud_known_frauds") }}'}
      - {name: exposure, data_type: double, description: '{{ doc("fraud_exposure") }}'}
      - {name: first_seen_at, data_type: timestamp, description: '{{ doc("fraud_first_seen_at") }}'}
      - {name: last_seen_at, data_type: timestamp, description: '{{ doc("fraud_last_seen_at") }}'}
