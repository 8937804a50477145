name: fraud_warehouse
profile: fraud_warehouse
require-dbt-version: [">=1.11.6", "<1.12.0"]

flags:
  send_anonymous_usage_stats: false
  # With --select, skip the tests that read models outside the selection.
  indirect_selection: buildable
  skip_nodes_if_on_run_start_fails: true

clean-targets: [target]

on-run-start: >
  {{ fraud_warehouse.require_own_models() }}
  {{ fraud_warehouse.require_engine_settings() }}
  {{ fraud_warehouse.keep_row_groups_of_large_days() }}
  {{ fraud_warehouse.prepare_history() }}

vars:
  # --- Loading ---
  # Your own layouts, by name. docs/your-data.md lists the keys.
  fraud_layouts: {}
  # Models of your own dbt project to load transactions and late labels from. See docs/installing.md.
  fraud_transactions_model: ''
  fraud_labels_model: ''
  # A file is refused when more than this share of its rows, and more than five, are unreadable.
  fraud_max_unreadable_share: 0.01
  # Loads to take back, by the load_id in load_audit.
  fraud_revoke: []
  # Loads that were taken back and should count again.
  fraud_restore: []
  # Any text not used before reads the loaded files again under the present layout. Every decision stays.
  fraud_reread: ''
  # Confirms that loaded rows are right as they are, though the layout has changed. The build prints the value.
  fraud_keep_rows: ''
  # `dbt source freshness` warns when no transactions were loaded for this long, and fails at twice that.
  fraud_stale_hours: 36
  # A file that holds more than this, unpacked, is refused.
  fraud_max_file_gb: 20
  # The build fails when one signal or category alone finds fraud with this precision and recall. 1 turns it off.
  fraud_giveaway_threshold: 0.9

  # --- The simulated demo ---
  # Transactions per 90 days.
  fraud_demo_rows: 150000
  # Days simulated so far. Raising it loads the days that follow.
  fraud_demo_days: 90
  # The day on which a new kind of fraud starts.
  fraud_demo_new_fraud_day: 80

  # --- The simulated shop, shop_demo ---
  # Honest orders a day.
  fraud_shop_orders: 400
  # Days simulated so far, from 1 June 2025. The attack starts in the fortnight before day 153.
  fraud_shop_days: 153
  # Another seed is another merchant, with its own delays, desk and attack.
  fraud_shop_seed: 0

  # --- Analyses ---
  # With more legitimate rows than this, the distribution marts use a seeded sample of about this many.
  fraud_distribution_rows: 300000
  # Points of each class in signal_scatter.
  fraud_scatter_rows: 2000

  # --- Features ---
  # No feature looks back further than this, plus the label delay.
  fraud_horizon_days: 30
  # A device, IP address or other attribute with more accounts than this links none of them.
  fraud_hub_accounts: 30

  # --- Models ---
  # Seeds training and sampling.
  fraud_seed: 0
  # XGBoost parameters that replace the defaults in python/fraud_warehouse/ml/booster.py.
  fraud_xgboost_params: {}
  # Training and calibration each sample legitimate rows down to about this many.
  fraud_training_rows: 250000
  # Refit on the latest labels when the data has moved on this many days.
  fraud_retrain_days: 7
  # Refits that the guard rejected, and whose labels you have checked, by model version.
  fraud_confirmed_refits: []
  # Any text not used before, such as a date or a ticket, trains a challenger now, and evaluates it afresh.
  fraud_retrain: ''
  # A model version that decides, whatever was promoted: pin or roll back. 0 follows promotions.
  fraud_model_version: 0
  # The share of accounts whose new transactions the newest challenger decides.
  fraud_challenger_share: 0

  # --- Decisions ---
  # The row of seeds/cost_models.csv that prices decisions.
  fraud_cost_model: by_amount
  # How many accounts the desk can review in a day.
  fraud_review_capacity: 100
  # An alert with no label leaves the review queue after this many days.
  fraud_review_days: 7
  # When to alert: amount_aware, or a fixed probability: half, best_f1, best_f2 or least_cost.
  fraud_threshold: amount_aware
  # Decline only where precision on validation is at least this, at the low end of its 95% interval.
  fraud_decline_precision: 0.8
  # The share of the model's declines that is let through at random, so that their labels can be learned.
  fraud_decline_holdout: 0
  # Monitor a transaction that gets this share of the way to an alert.
  fraud_monitor_share: 0.5
  # Monitor anomaly scores that only this share of legitimate validation rows exceed.
  fraud_anomaly_share: 0.005
  # Review a transaction when the weights of the live rules that fire add up to this.
  fraud_rule_threshold: 2
  # Live rules that are meant to force their action on very many transactions. Any other such rule stops the build.
  fraud_confirmed_rules: []

  # --- Evaluation and the lab ---
  # Detectors are compared on all frauds of a split, and a weighted sample of about this many other rows.
  fraud_evaluation_rows: 200000
  # true builds the whole lab; a list runs the detectors and studies that it names. docs/lab.md has the names.
  fraud_lab: false
  # How XGBoost's training rows are resampled: none, or another method of resampling_comparison.
  fraud_resampling: none

  # --- Rings and monitoring ---
  # Accounts are linked by what they shared in this many of the latest days.
  fraud_ring_days: 90
  # This many accounts on the same devices may be one household.
  fraud_household_accounts: 5
  # A counterparty is judged on this many of the latest mature days, and the days since.
  fraud_compromise_days: 14
  # The rows of seeds/scheme_limits.csv that apply: default, lac (Latin America and the Caribbean) or cemea.
  fraud_scheme_region: default
  # Warn when a card scheme's ratio reaches this share of its limit.
  fraud_scheme_warning_share: 0.75

  # --- Publishing ---
  # Row-level tables hold the whole days of this many of the latest transactions, and all open alerts.
  fraud_published_rows: 5000000
  # Also write each mart to the folder parquet/ in the warehouse.
  fraud_publish_parquet: false

  # --- The service ---
  # It decides transactions dated within this many days of the latest ones in the warehouse.
  fraud_service_days: 7

models:
  fraud_warehouse:
    +schema: fraud
    +materialized: table
    +incremental_strategy: append
    +on_schema_change: append_new_columns
    # Python models run in dbt's own process.
    +submission_method: "{{ 'fraud_session' if target.type == 'spark' else 'local' }}"
    lab:
      marts:
        +contract:
          enforced: true
        +meta:
          publish: true
    marts:
      +contract:
        enforced: true
      +meta:
        publish: true

seeds:
  fraud_warehouse:
    +schema: fraud
    # So that a seed may gain a column.
    +full_refresh: true
