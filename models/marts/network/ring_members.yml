models:
  - name: ring_members
    description: >
      One row per account in a ring. Which members of a suspicious ring are not flagged yet?
    data_tests:
      - has_key: {arguments: {columns: [account_id]}}
      - holds:
          name: ring_members_is_in_range
          arguments:
            condition: >
              ring_id is not null and known_frauds between 0 and transactions
    columns:
      - {name: ring_id, data_type: string, description: '{{ doc("fraud_ring_id") }}'}
      - {name: ring_rank, data_type: bigint, description: '{{ doc("fraud_ring_rank") }}'}
      - {name: is_suspicious, data_type: boolean, description: '{{ doc("fraud_is_suspicious") }}'}
      - {name: account_id, data_type: string, description: '{{ doc("fraud_account_id") }}'}
      - {name: is_flagged, data_type: boolean, description: The account has a known fraud in the window.}
      - {name: transactions, data_type: bigint, description: Its transactions in the window.}
      - {name: amount, data_type: double, description: Their total amount.}
      - {name: known_frauds, data_type: bigint, description: '{{ doc("fraud_known_frauds") }}'}
      - {name: known_fraud_amount, data_type: double, description: '{{ doc("fraud_known_fraud_amount") }}'}
      - {name: exposure, data_type: double, description: '{{ doc("fraud_exposure") }}'}
      - {name: first_seen_at, data_type: timestamp, description: '{{ doc("fraud_first_seen_at") }}'}
      - {name: last_seen_at, data_type: timestamp, description: '{{ doc("fraud_last_seen_at") }}'}
