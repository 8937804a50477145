unit_tests:
  - name: lists_rules_model_and_anomaly_score_apply_in_order
    model: decision_policy
    given:
      - input: ref('fraud_warehouse', 'rule_hits')
        format: sql
        rows: |
          select
              *, 't' as transaction_id, 'a' as account_id, '' as rules_fired, '' as shadow_rules_fired
          from (values
              (1, 10e0, true, true, 'approve', 0),
              (2, 10e0, false, true, 'decline', 9),
              (3, 10e0, false, false, 'review', 0),
              (4, 10e0, false, false, null, 9),
              (5, 35.01e0, false, false, null, 0),
              (6, 35e0, false, false, null, 0),
              (7, 10e0, false, false, null, 2),
              (8, 10e0, false, false, null, 1),
              (9, 10e0, false, false, null, 1)
          ) as hits (arrival_order, amount, is_on_block_list, is_on_allow_list, forced_action, rule_weight)
      - input: ref('fraud_warehouse', 'prediction_ledger')
        format: sql
        rows: |
          select *, 1 as model_version, 'live' as split
          from (values
              (1, 0e0, 0e0), (2, 1e0, 1e0), (3, 1e0, 0e0), (4, 0.9e0, 0e0), (5, 0.25e0, 0e0), (6, 0.25e0, 0e0),
              (7, 0e0, 1e0), (8, 0e0, 0.61e0), (9, 0e0, 0.6e0)
          ) as scores (arrival_order, fraud_probability, anomaly_score)
      - input: ref('fraud_warehouse', 'deciding_models')
        rows:
          - {champion_version: 1, challenger_share: 0}
      - input: ref('fraud_warehouse', 'policies')
        rows:
          - model_version: 1
            missed_fraud_fee: 30
            missed_amount_share: 1
            false_alarm_cost: 15
            review_cost: 5
            decline_probability: 0.9
            anomaly_threshold: 0.6
            monitor_share: 0.5
            rule_threshold: 2
    expect:
      rows:
        - {arrival_order: 1, action: decline, decided_by: block_list}
        - {arrival_order: 2, action: approve, decided_by: allow_list}
        - {arrival_order: 3, action: review, decided_by: forcing_rule}
        - {arrival_order: 4, action: decline, decided_by: model}
        # At 35 the expected loss only equals the cost of alerting, 16.25.
        - {arrival_order: 5, action: review, decided_by: model}
        - {arrival_order: 6, action: monitor, decided_by: near_alert}
        - {arrival_order: 7, action: review, decided_by: rule_weights}
        - {arrival_order: 8, action: monitor, decided_by: anomaly_score}
        - {arrival_order: 9, action: approve, decided_by: no_doubt}
