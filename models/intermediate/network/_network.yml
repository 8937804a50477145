models:
  - name: int_shared_attributes
    description: >
      One row per account and device, IP address or other attribute that it recently shared.
      Hubs, such as a carrier's IP address, are left out.

  - name: ring_ledger
    description: >
      One row each time an account joins or leaves a ring. It is the memory that keeps ring ids stable.
    data_tests:
      - has_key: {arguments: {columns: [revision, account_id]}}

  - name: int_ring_accounts
    description: One row per account now in a ring, with its transactions in the ring window.
