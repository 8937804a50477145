models:
  - name: stg_loads
    description: >
      One row per file loaded, by load_kind and load_number. Only an active load counts: it is complete and
      has not been taken back. For labels, first_occurred_at and last_occurred_at are times of reports.

  - name: stg_ledger_lines
    description: >
      One row per row that a complete load stored when it was last read, rejected ones included. One with no line_number
      is a note: it stands for noted_rows that were left out, or that the ledger held already.

  - name: stg_kept_rows
    description: >
      One row per row of a load that was taken back, which counts because the active load load_number also had it.

  - name: stg_cut_rows
    description: >
      One row per ledger row that ended its file with no line break, and whose last value a later file shows to have
      been cut short. The later row takes its place.

  - name: stg_readable_rows
    description: >
      One row per stored row of transactions that counts and was not rejected or cut, repeats included.
      counted_load_number is its own load, or the one that keeps it.

  - name: stg_last_loads
    description: >
      One row, with the numbers of the latest loads. loads_digest changes only when earlier rows come to count otherwise, as
      when a load is taken back. The models that are kept by load then start again.

  - name: stg_repeated_rows
    description: >
      One row per later sighting of a transaction_id. The first sighting is the transaction. A later one
      with other contents is a conflict. Either can only bring a newer label or outcome. Kept by load.

  - name: stg_repeated_blocks
    description: >
      One row per block of 32 lines with a repeated row, and a bit for each of those. Where every payment is exported twice,
      this is still short enough for any query of stg_transactions to hold. Kept by load.

  - name: stg_transactions
    description: >
      One row per transaction, in one typed shape whatever the layout, with the layout's shared attributes,
      categories and signals. file_label is the label in its file, which may not be known yet.

  - name: stg_transaction_minutes
    description: >
      One row per load and minute, with the count and a digest of its stg_transactions, so that finding the days that
      changed reads no old rows. Kept by load.

  - name: stg_mention_minutes
    description: >
      One row per load and minute of the transactions that it says more of, with a digest of those mentions: repeated rows,
      served decisions and reports. Kept by load.

  - name: stg_line_counts
    description: One row per complete load, with what became of its rows. A repeated report counts as loaded. Kept by load.

  - name: stg_label_reports
    description: >
      One row per stored row of a label file or feed that counts, in the order they were read. An event may be here more
      than once, and its transaction may not have arrived yet.

  - name: stg_reported_transactions
    description: One row per transaction that a label file or feed names, so that its id is looked up once. Kept by load.

  - name: stg_payment_events
    description: >
      One row per dispute, fraud warning and refund, as it was last seen. reported_at is when it began, and occurred_on is
      the local day of its transaction.

  - name: stg_served_decisions
    description: >
      One row per transaction that the service decided, under the arrival_order of its first sighting. Kept by load.
