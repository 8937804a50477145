models:
  - name: int_clock
    description: >
      One row. "Now" is the latest transaction or label report loaded, so that a build is repeatable. A few rows that
      are dated far ahead of the rest do not count.

  - name: int_load_times
    description: >
      One row per active load. as_of_at is how far the data had got with it, and so the earliest that its changes to
      labels were known. last_label_load is the last label load that came with it or before it.

  - name: int_default_labels
    description: >
      One row per transaction and label that an export gave it: the first after the label delay, and each change from
      the load that made it. Under a feed of frauds alone, also one per transaction that the feed has passed in
      silence, with a label_order of 0.

  - name: int_unpaid_transactions
    description: >
      One row per transaction that failed or was blocked, by its latest export or by the service. A UTC day with none has
      a row of nulls.

  - name: int_label_reports
    description: >
      One row per fraud dispute, fraud warning, plain report and verdict of a loaded transaction, with when it was known.
      A lower precedence wins. A UTC day with none has a row of nulls.

  - name: int_label_days
    description: >
      One row per UTC day, with a day_digest of all that its transactions' outcomes and labels are made from. Under a feed of frauds
      alone, next_report_at is the first report after the whole day was due.

  - name: int_label_history
    description: >
      One row per transaction and stretch of time over which it had one label. A report overrides the label in the
      transaction's own file, and label_source is what began the stretch. Neither its file nor silence clears an unpaid one.
      Labels that become known after now are here too, so filter on known_at.

  - name: int_fraud_labels
    description: One row per stretch of int_label_history that says fraud, so that finding them all reads no others.

  - name: int_label_minutes
    description: >
      One row per minute of transactions and UTC day on which their labels were learned, with digests of those labels.
      Which of them count as known changes only while now lies between first_change_at and last_change_at.

  - name: int_days
    description: >
      One row per local day with a transaction. day_digest changes with its rows, labels, outcomes, refunds and maturity,
      and with the project's models, so the models that are kept by day know which days to make again.

  - name: int_labelled_transactions
    description: >
      One row per transaction, with its outcome, its label as known now and whether it is mature. It is judged if it is
      mature, labelled and paid. fraud_loss is what a fraud took, less refunds and a won dispute.
    data_tests:
      - has_key:
          name: labelled_transactions_key
          arguments: {columns: [transaction_id], days: int_days}

  - name: int_daily_volumes
    description: >
      One row per local hour, load, network, outcome, label and maturity, with the count and amounts of those transactions. The
      summaries of all history are made from it.

  - name: int_reviewed_transactions
    description: One row per transaction with a verdict, and its label as known now. A day with none has a row of nulls.

  - name: int_mature_transactions
    description: >
      One row per judged transaction: all that rates, training and evaluation may use.

  - name: int_report_delays
    description: >
      One row per delay at which fraud has been reported, as label_maturity publishes it. mean_part_of_day is how far into
      that day the reports came.

  - name: int_holdout_weights
    description: >
      One row per payment that the service let through in place of a decline. holdout_weight counts it and the blocked
      payments that it stands for. A UTC day with none has a row of nulls.

  - name: int_label_exposure
    description: One row per age in days of a young transaction, with the share of its frauds that is reported by then.

  - name: int_learning_labels
    description: >
      One row per paid transaction that a refit may learn from: the judged ones, and the young ones as they stand today.
      exposure is the chance that a fraud of that age would be known by now.

unit_tests:
  - name: maturity_ignores_future_and_reversed_labels_and_corrects_for_young_frauds
    model: int_report_delays
    given:
      - input: ref('fraud_warehouse', 'int_clock')
        rows: [{now_at: "2025-01-31 00:00:00"}]
      - input: ref('fraud_warehouse', 'int_fraud_labels')
        format: csv
        rows: |
          arrival_order,occurred_at,is_fraud,known_at,superseded_at
          1,2025-01-01 00:00:00,true,2025-01-02 00:00:00,
          2,2025-01-01 00:00:00,true,2025-01-10 00:00:01,
          3,2025-01-29 00:00:00,true,2025-01-30 00:00:00,
          4,2025-01-29 00:00:00,true,2025-01-30 00:00:00,2025-02-05 00:00:00
          5,2025-01-29 00:00:00,true,2025-02-05 00:00:00,
          6,2025-01-01 00:00:00,true,2025-01-03 00:00:00,2025-01-20 00:00:00
    expect:
      rows:
        - {days_to_report: 1, frauds_reported: 3, cumulative_share: 0.75, estimated_final_share: 0.5}
        - {days_to_report: 10, frauds_reported: 1, cumulative_share: 1, estimated_final_share: 1}
