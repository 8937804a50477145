models:
  - name: int_feature_days
    description: >
      One row per UTC day, with a digest of the transactions, outcomes and labels that arrived for it. day_digest covers
      those of all days so far and the features' definition, so it changes whenever the day's features could.

  - name: int_due_days
    description: >
      One row, with the days whose features this build computes: from the first whose day_digest int_features lacks, to
      the last that has a transaction. Its post-hook removes those days from the incremental models of this folder.

  - name: int_feature_inputs
    description: >
      One row per transaction, with the keys and values that the aggregates are taken over. It has no label.

  - name: int_keyed_transactions
    description: >
      One row per transaction, with those values, and a whole-number code in place of each key's text. _time_order is
      unique: by time, then arrival.

  - name: int_label_changes
    description: >
      One row per label for when it was learned, and one with the opposite sign if it was superseded. Its windows count
      from _due_at, which is its transaction's time plus the label delay.

  - name: int_daily_totals
    description: >
      One row per UTC day, grain and key, with the measures of its transactions. A grain is the columns that some
      aggregates are kept by, such as account, or account and device.

  - name: int_daily_label_totals
    description: >
      One row per UTC day on which labels changed, due day, grain and key, with the measures of those changes.

  - name: int_window_rows
    description: >
      One row per transaction on the due days, and on the edge days in which their windows start.

  - name: int_window_labels
    description: >
      One row per change of a label that comes on a due day, or leaves a window on one.

  - name: int_history_aggregates
    description: >
      One row per transaction on the due days, with the counts, sums, means, peaks and times of earlier transactions.

  - name: int_distinct_aggregates
    description: >
      One row per transaction on the due days, with the counts of different values in earlier transactions.

  - name: int_label_aggregates
    description: >
      One row per transaction on the due days, with the aggregates of labels as they were known just before it.

  - name: int_recent_amounts
    description: >
      One row per transaction on the due days that has 100 before it within the horizon, with the sums of their amounts.

  - name: int_category_rates
    description: >
      One row per UTC day and code of a category's value, with its fraud rate as known at midnight, pulled towards the overall
      rate. The overall rate has a blank category_name.

  - name: int_account_links
    description: >
      One row per UTC day and code of an account that shares an attribute with one known at midnight to have had fraud.
      Hubs link nobody.

  - name: int_features
    description: >
      One row per transaction, with every feature that macros/features/builtin_features.sql or the layout declares.
    data_tests:
      # No ledger may read a row twice: it would keep both for good.
      - has_key:
          name: features_key
          arguments: {columns: [arrival_order], days: int_feature_days}

  - name: feature_checksum_ledger
    description: >
      One row per definition of the features, day, state of the inputs up to that day, and feature, with a checksum of
      its values. Append-only.

  - name: int_feature_changes
    description: >
      One row per definition that the features have had, and feature. It has changed if today's SQL gives other values
      from the same inputs. So a new comment or a new feature changes none, and an edit that is undone changes it back.
