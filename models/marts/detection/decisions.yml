models:
  - name: decisions
    description: >
      One row per transaction. What did we advise, on whose word, and was it done?
    data_tests:
      - has_key:
          name: decisions_key
          arguments: {columns: [transaction_id], days: int_published_days}
      - holds:
          name: decisions_in_range
          arguments:
            days: int_published_days
            condition: >
              action in ('approve', 'monitor', 'review', 'decline') and split in ('train', 'gap', 'validation',
              'test', 'live', 'backfill') and policy_version is not null and coalesce(fraud_probability between 0 and 1,
              model_version is null)
    columns:
      - {name: transaction_id, data_type: string, description: '{{ doc("fraud_transaction_id") }}'}
      - {name: occurred_at, data_type: timestamp, description: '{{ doc("fraud_occurred_at") }}'}
      - {name: account_id, data_type: string, description: '{{ doc("fraud_account_id") }}'}
      - {name: amount, data_type: double, description: '{{ doc("fraud_transaction_amount") }}'}
      - name: action
        data_type: string
        description: >
          approve, monitor (let through, with step-up verification or a watch), review or decline.
      - {name: decided_by, data_type: string, description: '{{ doc("fraud_decided_by") }}'}
      - {name: fraud_probability, data_type: double, description: '{{ doc("fraud_probability") }}'}
      - {name: anomaly_score, data_type: double, description: '{{ doc("fraud_anomaly_score") }}'}
      - name: expected_loss
        data_type: double
        description: >
          The probability of fraud times what this fraud would cost if approved.
      - {name: rules_fired, data_type: string, description: '{{ doc("fraud_rules_fired") }}'}
      - name: shadow_rules_fired
        data_type: string
        description: >
          The shadow rules that fired, between commas. They had no say.
      - {name: model_version, data_type: integer, description: '{{ doc("fraud_model_version") }}'}
      - name: policy_version
        data_type: string
        description: >
          The costs, thresholds, rules and lists in force, as in policy_versions.
      - name: holdout_probability
        data_type: double
        description: >
          For a payment that was let through at random in place of a decline, the chance of that. Otherwise null.
      - name: is_provisional
        data_type: boolean
        description: >
          Made by rules alone for want of a model, and made again by each build. Other decisions never change.
      - name: is_served
        data_type: boolean
        description: >
          The service made it as the payment happened, with or without a model. It stands as it was answered.
      - {name: is_backtest, data_type: boolean, description: "A build made it after the payment, so the action was advised and not taken."}
      - {name: outcome, data_type: string, description: '{{ doc("fraud_outcome") }}'}
      - {name: split, data_type: string, description: '{{ doc("fraud_split") }}'}
      - {name: is_fraud, data_type: boolean, description: '{{ doc("fraud_label") }}'}
      - {name: is_mature, data_type: boolean, description: '{{ doc("fraud_is_mature") }}'}
      - {name: occurred_on, data_type: date, description: The local day.}
