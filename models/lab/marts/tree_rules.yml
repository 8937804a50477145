models:
  - name: tree_rules
    config: {enabled: "{{ (true if var('fraud_lab') else false) | as_bool }}"}
    description: >
      One row per model version and leaf of a depth-3 tree. Which few plain conditions find most of the fraud? Empty
      until the lab has run.
    data_tests:
      - has_key:
          name: tree_rules_key
          arguments: {columns: [model_version, rule_rank]}
      - holds:
          name: tree_rules_in_range
          arguments:
            condition: >
              test_frauds_caught between 0 and test_hits and rule_rank between 1 and 8
    columns:
      - {name: model_version, data_type: integer, description: '{{ doc("fraud_model_version") }}'}
      - {name: rule_rank, data_type: integer, description: "1 for the leaf with the highest precision on train."}
      - name: conditions
        data_type: string
        description: >
          The way to the leaf, as a condition on transaction_features.
      - {name: train_hits, data_type: bigint, description: "Training transactions that meet the conditions."}
      - {name: train_precision, data_type: double, description: "The share of them that are fraud."}
      - {name: test_hits, data_type: bigint, description: "Test transactions that meet the conditions."}
      - {name: test_frauds_caught, data_type: bigint, description: "The frauds among them."}
      - name: test_precision
        data_type: double
        description: >
          The share of the test hits that are fraud. Null without hits.
      - {name: test_recall, data_type: double, description: "The share of the test frauds that meet the conditions."}
