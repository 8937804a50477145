seeds:
  - name: rules
    description: One row per rule. It fires when all its rows in rule_conditions hold.
    config:
      pre_hook: "{{ fraud_warehouse.refuse_seed_cards() }}"
      column_types:
        {rule_name: string, layouts: string, status: string, weight: double, forced_action: string, description: string}
    data_tests: [names_known_layouts]
    columns:
      - {name: layouts, description: "The layouts it applies to, between bars. Blank: all that have its features."}
      - {name: status, description: "`live` rules decide. `shadow` rules are only recorded and back-tested."}
      - {name: weight, description: What it adds towards the fraud_rule_threshold var.}
      - {name: forced_action, description: An action that it imposes whatever the model says. Usually blank.}

  - name: rule_conditions
    description: One row per condition of a rule.
    config:
      pre_hook: "{{ fraud_warehouse.refuse_seed_cards() }}"
      column_types: {rule_name: string, feature_name: string, operator: string, value: string}
    columns:
      - {name: feature_name, description: Any feature in feature_catalog.}
      - {name: operator, description: "One of =, !=, <, <=, >, >=, in, not in."}
      - {name: value, description: "A number, true, false, a category's text or another feature. For `in`, several between bars."}

  - name: list_entries
    description: One row per account, counterparty, device or IP address that is always allowed or blocked.
    config:
      pre_hook: "{{ fraud_warehouse.refuse_seed_cards() }}"
      column_types: {list_name: string, entity: string, entity_id: string, layouts: string, note: string}
    columns:
      - {name: list_name, description: "`allow` or `block`. Block wins."}
      - {name: entity, description: "`account`, `counterparty`, `device` or `ip_address`."}
      - {name: entity_id, description: "The id as the marts show it. For a card that is its hash, from `fraud-warehouse hash-card`."}
    data_tests:
      - holds:
          name: list_entries_name_a_list_an_entity_and_an_id
          arguments:
            condition: >
              list_name in ('allow', 'block') and entity in ('account', 'counterparty', 'device', 'ip_address')
              and entity_id = trim(entity_id)
      - holds:
          name: list_entries_have_no_id_that_a_spreadsheet_rounded
          arguments: {condition: "upper(entity_id) not like '_.%E+__'"}
      - names_known_layouts
