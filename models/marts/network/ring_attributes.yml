models:
  - name: ring_attributes
    description: >
      One row per ring and attribute that its members share. What holds the ring together, and who else would a
      block hit?
    data_tests:
      - has_key: {arguments: {columns: [ring_id, attribute_kind, attribute_value]}}
      - holds:
          name: ring_attributes_is_in_range
          arguments:
            condition: >
              ring_accounts >= 2 and other_accounts >= 0
    columns:
      - {name: ring_id, data_type: string, description: '{{ doc("fraud_ring_id") }}'}
      - {name: attribute_kind, data_type: string, description: "`device`, `ip_address` or one of the layout's shared attributes."}
      - {name: attribute_value, data_type: string, description: "The device, address or other value."}
      - {name: is_personal, data_type: boolean, description: "False for an IP address, which strangers often share."}
      - {name: ring_accounts, data_type: bigint, description: Members that used it.}
      - {name: other_accounts, data_type: bigint, description: Accounts outside the ring that used it.}
