models:
  - name: rings
    description: >
      One row per group of three or more accounts that share devices, IP addresses or other attributes. Who is
      working together? Most groups are families and offices: see `is_suspicious`.
    data_tests:
      - has_key: {arguments: {columns: [ring_id]}}
      - holds:
          name: rings_is_in_range
          arguments:
            condition: >
              accounts >= 3 and density > 0 and density <= 1 and flagged_accounts + unflagged_accounts = accounts
              and is_suspicious is not null
    columns:
      - {name: ring_rank, data_type: bigint, description: '{{ doc("fraud_ring_rank") }}'}
      - {name: ring_id, data_type: string, description: '{{ doc("fraud_ring_id") }}'}
      - {name: accounts, data_type: bigint, description: The ring's size.}
      - {name: flagged_accounts, data_type: bigint, description: Members with a known fraud in the window.}
      - {name: unflagged_accounts, data_type: bigint, description: Members with none yet. ring_members lists them.}
      - {name: transactions, data_type: bigint, description: The members' transactions in the window.}
      - {name: known_frauds, data_type: bigint, description: '{{ doc("fraud_known_frauds") }}'}
      - {name: known_fraud_amount, data_type: double, description: '{{ doc("fraud_known_fraud_amount") }}'}
      - {name: exposure, data_type: double, description: '{{ doc("fraud_exposure") }}'}
      - {name: first_seen_at, data_type: timestamp, description: '{{ doc("fraud_first_seen_at") }}'}
      - {name: last_seen_at, data_type: timestamp, description: '{{ doc("fraud_last_seen_at") }}'}
      - {name: fraud_surprise, data_type: double, description: '{{ doc("fraud_surprise") }}'}
      - {name: density, data_type: double, description: The share of pairs of members that share an attribute.}
      - {name: mean_partners, data_type: double, description: With how many others the average member shares an attribute other than an IP address.}
      - {name: shared_attributes, data_type: bigint, description: Attributes used by two or more members. ring_attributes lists them.}
      - {name: personal_attributes, data_type: bigint, description: Those that are not IP addresses.}
      - {name: has_excess_fraud, data_type: boolean, description: "Two or more members are flagged, and chance does not explain their fraud."}
      - {name: is_beyond_household, data_type: boolean, description: "The members share several personal attributes, more widely than a household could."}
      - {name: is_suspicious, data_type: boolean, description: '{{ doc("fraud_is_suspicious") }}'}
