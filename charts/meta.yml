# What every board shares. `fraud-warehouse` points the source at the warehouse's marts.duckdb.
source: marts

style:
  frame: {width: 1280}
  footer: {visible: false}
  timestamp: {visible: false}
  charts:
    color:
      categorical: {palette: ["#27487f", "#e08a1e", "#2a9d8f", "#b5485d", "#8a8d91", "#7b5ea7", "#6fb1e0", "#7a5230"]}
    axis_y: {position: left}
    bar:
      endpoint_labels: {visible: false}
      axis_x: {labels: {max_width: 280}}
      marks: {bar: {max_size: 20}}
    line: {endpoint_labels: {visible: false}}
    table: {symbol_mode: all}

queries:
  # Which sections have anything to show.
  has: |
    select
      exists (from data_summary where frauds > 0) as frauds,
      exists (from warehouse_status where champion_version is not null) as model,
      exists (from model_leaderboard where split = 'test' and average_precision is not null) as leaderboard,
      exists (from daily_performance where is_backtest) as backtest_days,
      exists (from daily_performance where is_backtest and judged_transactions > 0) as backtest_outcomes,
      exists (from daily_performance where not is_backtest) as served_days,
      exists (from daily_performance where not is_backtest and judged_transactions > 0) as served_outcomes,
      exists (from fraud_by_hour) as hours,
      exists (from daily_performance where judged_transactions > 0) as outcomes,
      (select count(*) > 2 from daily_performance where judged_transactions > 0) as days,
      exists (from hotspot_zones where transactions > 0) as zones,
      exists (from signal_correlations) as correlations,
      exists (from review_queue) as queue,
      exists (from rule_backtest where hits > 0) as rules,
      exists (from rings where is_suspicious) as rings,
      exists (from compromised_counterparties) as counterparties,
      exists (from rejected_rows) as rejects,
      exists (from monitoring_alerts where is_current) as alerts,
      exists (from feature_drift) as drift,
      exists (from model_versions) as versions

  # The lines at the top of each board: whose data this is, and why a section is missing.
  notices: |
    select unnest([
      {'boards': 'overview patterns models desk health lab', 'notice':
        if(is_simulated, 'SIMULATED DATA. No figure here describes real transactions.', null)},
      {'boards': 'overview patterns models desk health lab', 'notice':
        format('{:,} transactions in the layout {}, up to ', transactions, layout_name)
        || coalesce(strftime(now_at, '%-d %b %Y, %H:%M UTC'), 'now')
        || '. Money is in the currency of the amounts.'},
      {'boards': 'overview models desk health', 'notice': if(served_transactions = transactions, null, format(
        'Back-test: {:,} decisions were made after the payment. Their actions and savings are what would have happened.',
        transactions - served_transactions))},
      {'boards': 'overview models desk health', 'notice': model_notice},
      {'boards': 'patterns', 'notice': if(has.frauds and not has.hours,
        'No hours: the transactions have dates and no times of day.', null)},
      {'boards': 'overview patterns', 'notice': if(has.frauds, null,
        'No fraud rates: no transaction that is older than the label delay is labelled as fraud.')},
      {'boards': 'overview health', 'notice': if(has.outcomes, null,
        'No savings or daily performance: these count only labelled transactions that a model did not learn from.')},
      {'boards': 'health', 'notice': if(has.outcomes and not has.days,
        'No daily charts: fewer than three days of decisions have labels.', null)},
      {'boards': 'patterns', 'notice': if(has.frauds and not has.zones,
        'No hotspot zones: seeds/zone_bounds.csv has none for this layout.', null)},
      {'boards': 'patterns', 'notice': if(has.frauds and not has.correlations,
        'No correlations: the amount is the only signal in this layout.', null)},
      {'boards': 'models', 'notice': if(has.model and not has.leaderboard,
        'No leaderboard: the test period of the model in use has no labelled fraud.', null)},
      {'boards': 'desk', 'notice': if(has.queue, null, 'The queue is empty: no alert is waiting for a label.')},
      {'boards': 'desk', 'notice': if(has.rules, null,
        'No back-tests: no rule in seeds/rules.csv fires on a labelled transaction.')},
      {'boards': 'desk', 'notice': if(has.rings, null,
        'No suspicious rings. Finding one takes accounts, and devices or other attributes that they share.')},
      {'boards': 'desk', 'notice': if(has.counterparties, null,
        'No counterparty has more defrauded accounts than chance explains, or the layout names none.')},
      {'boards': 'health', 'notice': if(has.rejects, null, 'No row was rejected.')},
      {'boards': 'health', 'notice': if(has.alerts, null, 'No monitoring alert is current.')}
    ], recursive := true)
    from warehouse_status, {{ queries.has }}

charts:
  notice:
    type: table
    query: notice
    style: {header: {visible: false}, font: {size: 13}}
    conditional_formatting:
      notice:
        when:
          - {eq: SIMULATED DATA. No figure here describes real transactions., background: warning.bg, font: {weight: "600"}}
