models:
  - name: int_chosen_costs
    description: >
      One row: the cost model that prices decisions.

  - name: int_tuned_versions
    description: >
      One row per model version that needs thresholds: each base version, and the refits that may decide in this build.

  - name: int_tuning_rows
    description: >
      One row per such version and transaction that its thresholds are set on, with a score from a version that was not
      fitted on it: validation, and for a refit also the four weeks up to its last mature day and the days since.

  - name: int_validation_thresholds
    description: >
      One row per base version and way of choosing a threshold, and per refit for the way in use.

  - name: int_model_thresholds
    description: >
      One row per model version, with the costs and where it alerts, declines and doubts.

  - name: int_unrehearsed_rows
    description: >
      One row per new refit and transaction of the week before it, with its features.

  - name: rehearsal_ledger
    description: >
      One row per refit and transaction of the week before it, with the probability that it would have given. These show
      how many reviews it will ask for. They are never published, as it may have learned from those rows.

  - name: int_review_bars
    description: >
      One row per model version whose reviews would not fit the desk, with what a review must gain for them to fit.

  - name: int_challenges
    description: >
      One row per pair of base versions, with the paired daily difference in what they saved.

  - name: promotion_ledger
    description: >
      One row per base version that was ever promoted.
    data_tests:
      - has_key:
          name: promotion_ledger_key
          arguments: {columns: [model_version]}

  - name: int_deciding_models
    description: >
      One row: the champion, and the challenger with its share of traffic.

  - name: int_assigned_versions
    description: >
      One row per deciding model and load with undecided rows, with the version that decides them.

  - name: int_rule_reach
    description: >
      One row per live rule that settles an action by itself and is not confirmed, with its hits within the horizon.
      An implausible share stops the build before anything is decided.

  - name: int_policies
    description: >
      One row per deciding model, or one with no model: all the settings that a decision depends on.

  - name: policy_ledger
    description: >
      One row per policy that was ever in force.

  - name: int_rule_hits
    description: >
      One row per undecided transaction, with the rules and lists that it meets.

  - name: int_decision_policy
    description: >
      One row per undecided transaction, with its action. The one definition, for builds and the service.

  - name: int_new_decisions
    description: >
      One row per decision of this build: from decision_policy, or carried over from a load that was taken back.

  - name: int_unexplained_alerts
    description: >
      One row per new alert that has a model and no reasons yet, with its features.

  - name: reason_ledger
    description: >
      One row per alert and reason, with the value that the model saw.

  - name: decision_ledger
    description: >
      One row per decision made with a model. It never changes.

  - name: int_decided_transactions
    description: >
      One row per transaction, with its served, lasting or provisional decision and its label as known now.
    data_tests:
      - has_key:
          name: decided_transactions_key
          arguments: {columns: [arrival_order], days: int_decision_days}

  - name: int_decision_days
    description: >
      One row per local day, with a day_digest that also changes with its decisions and features, the rules and the desk.
      The row-level marts hold it whole if it is_published.

  - name: int_open_alerts
    description: One row per recent alert that was paid and has no label yet.

  - name: int_published_rows
    description: One row per open alert of a day that the row-level marts have no room for.

  - name: int_published_days
    description: >
      One row per local day that the row-level marts hold, with digests of its features and of all else. Publishing
      copies only the days whose digests have changed.

unit_tests:
  - name: lists_rules_model_and_anomaly_score_apply_in_order
    model: int_decision_policy
    given:
      - input: ref('fraud_warehouse', 'int_rule_hits')
        format: sql
        rows: |
          select
              *, 1 as load_number, 't' as transaction_id, 'a' as account_id, '' as rules_fired, '' as shadow_rules_fired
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
      - input: ref('fraud_warehouse', 'int_deciding_models')
        rows:
          - {champion_version: 1, challenger_share: 0}
      - input: ref('fraud_warehouse', 'int_assigned_versions')
        rows:
          - {newest_version: 1, load_number: 1, model_version: 1}
      - input: ref('fraud_warehouse', 'int_policies')
        rows:
          - model_version: 1
            missed_fraud_fee: 30
            missed_amount_share: 1
            false_alarm_cost: 15
            review_cost: 5
            declined_amount_share: 0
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
