name: fraud_warehouse
profile: fraud_warehouse
require-dbt-version: [">=1.11.6", "<1.12.0"]

flags:
  send_anonymous_usage_stats: false

clean-targets: [target]

vars:
  # --- Loading ---
  # Your own layouts, by name. docs/your-data.md lists the keys.
  fraud_layouts: {}
  # A file is refused when more than this share of its rows, and more than five, are unreadable.
  fraud_max_unreadable_share: 0.01
  # Loads to take back, by the load_id in load_audit.
  fraud_revoke: []

  # --- The simulated demo ---
  # Transactions per 90 days.
  fraud_demo_rows: 150000
  # Days simulated so far. Raising it loads the days that follow.
  fraud_demo_days: 90
  # The day on which a new kind of fraud starts.
  fraud_demo_new_fraud_day: 70

  # --- Analyses ---

  # --- Features ---
  # No feature looks back further than this, plus the label delay.
  fraud_horizon_days: 30
  # A device, IP address or other attribute with more accounts than this links none of them.
  fraud_hub_accounts: 30

  # --- Models ---
  # Seeds training and sampling.
  fraud_seed: 0

  # --- Decisions ---
  # The row of seeds/cost_models.csv that prices decisions.
  fraud_cost_model: by_amount
  # How many accounts the desk can review in a day.
  fraud_review_capacity: 100

  # --- Evaluation and the lab ---

  # --- Rings and monitoring ---

  # --- Publishing ---
  # Row-level tables hold this many of the latest transactions, and all open alerts.
  fraud_published_rows: 5000000

models:
  fraud_warehouse:
    +schema: fraud
    +materialized: table
    marts:
      +contract:
        enforced: true
      +meta:
        publish: true

seeds:
  fraud_warehouse:
    +schema: fraud
