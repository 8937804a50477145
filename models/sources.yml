sources:
  - name: fraud_history
    description: >
      What earlier builds left in a table that comes later in the graph. Each build starts by making any of these
      tables and columns that is missing, so list every column that a model reads.
    schema: "{{ target.schema }}_fraud"
    tables:
      - name: transaction_ledger
        config:
          loaded_at_field: loaded_at
          freshness:
            warn_after: {count: "{{ var('fraud_stale_hours') | as_number }}", period: hour}
            error_after: {count: "{{ (2 * var('fraud_stale_hours')) | as_number }}", period: hour}
        columns: &loads
          - {name: load_id, data_type: string}
          - {name: load_number, data_type: integer}
          - {name: load_revision, data_type: integer}
          - {name: file_name, data_type: string}
          - {name: file_digest, data_type: string}
          - {name: file_rows, data_type: bigint}
          - {name: loaded_at, data_type: timestamp}
          - {name: layout_name, data_type: string}
          - {name: parsing_digest, data_type: string}
          - {name: hash_key_digest, data_type: string}
          - {name: load_mapping, data_type: string}
          - {name: load_currency, data_type: string}
          - {name: load_feed, data_type: string}
          - {name: load_feed_kind, data_type: string}
          - {name: format_version, data_type: integer}
          - {name: open_line, data_type: bigint}
          - {name: open_field, data_type: string}
          - {name: last_label_load, data_type: integer}
          - {name: noted_rows, data_type: bigint}
          - {name: arrival_order, data_type: bigint}
      - name: label_ledger
        config:
          # A warehouse that has never had a label file has no such feed to stop.
          loaded_at_query: select coalesce(max(loaded_at), timestamp '9999-01-01 00:00:00') from {{ this }}
          freshness:
            warn_after: {count: 31, period: day}
        columns: *loads
      - name: int_features
        columns: [{name: _day_digest, data_type: string}, {name: feature_date, data_type: date}]
      - name: model_ledger
        columns:
          - {name: model_version, data_type: integer}
          - {name: refit_of, data_type: integer}
          - {name: guard_failure, data_type: string}
          - {name: trained_at, data_type: timestamp}
          - {name: trained_because, data_type: string}
          - {name: validation_starts_at, data_type: timestamp}
          - {name: test_ends_at, data_type: timestamp}
          - {name: request, data_type: string}
          - {name: labels_digest, data_type: string}
          - {name: load_ids, data_type: string}
          - {name: beats_chance, data_type: boolean}
          - {name: booster, data_type: binary}
          - {name: calibration_slope, data_type: double}
          - {name: calibration_intercept, data_type: double}
          - {name: isolation_forest, data_type: binary}
          - {name: medians, data_type: string}
          - {name: feature_names, data_type: string}
          - {name: feature_count, data_type: integer}
          - {name: feature_definition, data_type: string}
          - {name: recipe_seed, data_type: bigint}
          - {name: recipe_parameters, data_type: string}
          - {name: recipe_resampling, data_type: string}
          - {name: recipe_training_rows, data_type: bigint}
          - {name: recipe_hub_accounts, data_type: bigint}
          - {name: recipe_label_delay_seconds, data_type: bigint}
          - {name: recipe, data_type: string, description: "The same as JSON, in versions that 0.1.0 trained."}
      - name: promotion_ledger
        columns: [{name: model_version, data_type: integer}]
      - name: prediction_ledger
        columns: &scores [{name: arrival_order, data_type: bigint}, {name: model_version, data_type: integer}]
      - name: reason_ledger
        columns: *scores
      - name: rehearsal_ledger
        columns: *scores
      - name: decision_ledger
        description: It also gets the decision_columns().
        columns: [{name: arrival_order, data_type: bigint}, {name: split, data_type: string}]
      - name: model_leaderboard
        columns: [{name: evaluation_digest, data_type: string}, {name: model_version, data_type: integer}]
      - name: publications
        columns: [{name: published_at, data_type: timestamp}, {name: day_digests, data_type: string}]
