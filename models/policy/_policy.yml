models:
  - name: chosen_costs
    description: >
      One row: the cost model that prices decisions.

  - name: validation_thresholds
    description: >
      One row per model version and way of choosing a threshold, chosen on validation.

  - name: model_thresholds
    description: >
      One row per model version, with the costs and where it alerts, declines and doubts.

  - name: challenges
    description: >
      One row per pair of model versions, with the paired daily difference in what they saved.

  - name: promotion_ledger
    description: >
      One row per model version that was ever promoted.
    data_tests:
      - has_key:
          name: promotion_ledger_key
          arguments: {columns: [model_version]}

  - name: deciding_models
    description: >
      One row: the champion, and the challenger with its share of traffic.

  - name: rule_reach
    description: >
      One row per live rule that settles an action by itself and is not confirmed, with its hits within the horizon.
      An implausible share stops the build before anything is decided.

  - name: policies
    description: >
      One row per deciding model, or one with no model: all the settings that a decision depends on.

  - name: policy_ledger
    description: >
      One row per policy that was ever in force.

  - name: undecided_features
    description: >
      One row per undecided transaction, with its features.

  - name: rule_hits
    description: >
      One row per undecided transaction, with the rules and lists that it meets.

  - name: decision_policy
    description: >
      One row per undecided transaction, with its action. The one definition, for builds and the service.

  - name: carried_decisions
    description: >
      One row per transaction whose first load was taken back but which another file also brought. It keeps its
      decision, unless the model that made it left with the load.

  - name: new_decisions
    description: >
      One row per decision of this build: carried_decisions, and decision_policy for the rest.

  - name: unexplained_alerts
    description: >
      One row per new alert that has a model and no reasons yet, with its features.

  - name: reason_ledger
    description: >
      One row per alert and reason, with the value that the model saw.

  - name: decision_ledger
    description: >
      One row per decision made with a model. It never changes.
    data_tests:
      - has_key:
          name: decision_ledger_key
          arguments: {columns: [arrival_order]}

  - name: decided_transactions
    description: >
      One row per transaction, with its served, lasting or provisional decision and its label as known now.

  - name: published_rows
    description: >
      One row per transaction that the row-level marts hold.

  - name: drift_sample
    description: >
      One row per transaction that feature_drift looks at: a stable sample of the champion's train and validation
      periods and of each of the last 12 weeks after them.

  - name: drift_shares
    description: >
      One row per week, feature and bin of its values, with the share of the sampled rows that fall in it.
