models:
  - name: int_feature_days
    description: >
      One row per UTC day, with a digest of the transactions and labels that arrived for it. Where it differs from
      the last build's, the by_day tables are rebuilt from that day.

  - name: int_slice_transactions
    description: >
      One row per transaction on the days to compute, and in the horizon and label delay before them. time_order is
      unique: by time, then arrival.

  - name: int_slice_labels
    description: >
      One row per label that a transaction of the slice has had.

  - name: int_row_features
    description: >
      One row per transaction, with what needs no history.

  - name: int_amount_features
    description: >
      One row per transaction, with its amount against the 100 transactions before it.

  - name: int_activity_features
    description: >
      One row per transaction, with the recent counts and spend of its account, counterparty and device.

  - name: int_habit_features
    description: >
      One row per transaction that has an account, with what is usual and what is new for that account.

  - name: int_travel_features
    description: >
      One row per transaction whose account has an earlier place within the horizon.

  - name: int_label_changes
    description: >
      One row per label for when it starts to count, and one for when it leaves each window or is reversed. Their
      running sums are the known labels at any moment.

  - name: int_label_features
    description: >
      One row per transaction, with the labels of each of its entities as they were known just before it.

  - name: int_category_rates
    description: >
      One row per UTC day and category value, with its fraud rate as known at midnight, pulled towards the overall
      rate. The overall rate has a blank category_name.

  - name: int_account_links
    description: >
      One row per UTC day and account that shares an attribute with an account known at midnight to have had fraud.
      Hubs link nobody.

  - name: int_computed_features
    description: >
      One row per transaction, with every feature in feature_list(). The one definition, for builds and the service.

  - name: int_features
    description: >
      One row per transaction: computed_features, stored by day.
    data_tests:
      # No ledger may read a row twice: it would keep both for good.
      - has_key:
          name: features_key
          arguments: {columns: [arrival_order]}

  - name: feature_checksum_ledger
    description: >
      One row per definition of the features, day, state of the inputs up to that day, and feature, with a checksum of
      its values. Append-only.

  - name: int_feature_changes
    description: >
      One row per definition that the features have had, and feature. It has changed if today's SQL gives other values
      from the same inputs. So a new comment or a new feature changes none, and an edit that is undone changes it back.

  - name: int_service_features
    description: >
      One row per transaction: computed_features as a view. Nothing selects from it: the service's bundle takes its SQL.
