models:
  - name: warehouse_status
    description: >
      One row. How fresh and how complete are these tables, and which model decides?
    data_tests:
      - holds:
          name: warehouse_status_in_range
          arguments:
            condition: >
              published_transactions <= transactions
    columns:
      - {name: layout_name, data_type: string, description: The layout of the loaded files.}
      - {name: is_simulated, data_type: boolean, description: The transactions are simulated.}
      - {name: format_version, data_type: integer, description: The version of the ledgers' format.}
      - name: now_at
        data_type: timestamp
        description: >
          The latest transaction or label loaded, in UTC, but for a few dated far ahead. Every mart is as of this moment.
      - {name: mature_through_at, data_type: timestamp, description: Transactions up to here are mature.}
      - {name: transactions, data_type: bigint, description: All transactions in the warehouse.}
      - {name: served_transactions, data_type: bigint, description: '{{ doc("fraud_served_transactions") }}'}
      - name: published_transactions
        data_type: bigint
        description: >
          Those in the row-level tables: the latest whole days and all open alerts.
      - name: rows_published_from_at
        data_type: timestamp
        description: >
          The cut-off. Row-level tables hold only open alerts from before it.
      - {name: open_alerts, data_type: bigint, description: Test, live and backfill alerts of the last fraud_review_days that have no label yet.}
      - {name: champion_version, data_type: integer, description: The model version that decides.}
      - {name: champion_base_version, data_type: integer, description: "Its base version, as in the evaluation marts."}
      - {name: challenger_version, data_type: integer, description: The newest version waiting for promotion.}
      - {name: model_notice, data_type: string, description: "Why no model decides, if none does."}
