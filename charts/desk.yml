title: Desk
notes: What to review today, how the rules do, and who works together.

variables:
  account_id: {input: text, label: Account, placeholder: Any}
  rule_status: {input: select, placeholder: Any, options: {static: [live, shadow, combined]}}

queries:
  notice: select notice from {{ queries.notices }} where contains(boards, 'desk') and notice is not null

  workload:
    sql: |
      select count(*) as cases, sum(alerts)::bigint as alerts, sum(amount) as amount, sum(expected_loss) as expected_loss
      from review_queue
    formats: {cases: integer, alerts: integer, amount: integer, expected_loss: integer}

  # dbt-charts prints text that looks like a number as a number, 007 as 7. So a word comes before each id.
  queue:
    sql: |
      select
        queue_rank as rank,
        coalesce('Account ' || account_id, 'Transaction ' || transaction_id) as review,
        strftime(last_alert_at, '%-d %b %H:%M') as last_alert,
        alerts, amount, fraud_probability as probability, expected_loss,
        concat_ws('. ', top_reason || coalesce(': ' || round(top_reason_value, 2), ''), 'Rules: ' || rules_fired) as reason
      from review_queue
      where {{ filter('account_id', account_id) }}
      order by queue_rank limit 200
    formats: {rank: integer, alerts: integer, amount: number_full, probability: percent_whole, expected_loss: integer}

  rules:
    sql: |
      select
        rule_name as rule, description, status, hits_per_day, frauds_caught, false_alarms,
        alert_precision as precision, fraud_recall as recall, net_savings
      from rule_backtest where {{ filter('status', rule_status) }}
      order by net_savings desc, rule_name
    formats:
      {hits_per_day: number_full, frauds_caught: integer, false_alarms: integer, precision: percent, recall: percent, net_savings: integer}

  rings:
    sql: |
      select
        ring_id as ring, accounts, unflagged_accounts as not_flagged_yet, shared_attributes, known_frauds,
        known_fraud_amount, exposure, strftime(last_seen_at, '%-d %b %Y') as last_seen
      from rings
      where is_suspicious and ring_id in (select ring_id from ring_members where {{ filter('account_id', account_id) }})
      order by ring_rank limit 100
    formats: {known_fraud_amount: integer, exposure: integer}

  counterparties:
    sql: |
      select
        'ID ' || counterparty_id as counterparty, transactions, known_frauds, defrauded_accounts,
        expected_accounts as expected_by_chance, known_fraud_amount, exposure,
        strftime(last_fraud_at, '%-d %b %Y') as last_fraud
      from compromised_counterparties order by counterparty_rank limit 100
    formats: {expected_by_chance: number_full, known_fraud_amount: integer, exposure: integer}

charts:
  cases: {type: kpi, query: workload, value: cases, label: Cases in the queue}
  alerts: {type: kpi, query: workload, value: alerts, label: Their alerts}
  amount: {type: kpi, query: workload, value: amount, label: Their amount}
  expected_loss: {type: kpi, query: workload, value: expected_loss, label: Expected loss if approved}
  queue:
    type: table
    query: queue
    title: Review queue
    subtitle: The largest expected loss first, up to 200.
    style: {pagination: {page_rows: 15}, columns: {last_alert: {label: Last Alert (UTC)}, reason: {width: 400}}}
  rule_savings:
    type: bar
    query: rules
    title: What each rule would have saved
    x: rule
    y: net_savings
    y_label: Net savings, money
    height: 300
  rules:
    type: table
    query: rules
    title: Rule back-tests
    subtitle: What each rule, as written today, would have done on all labelled history
    style: {columns: {description: {width: 330}}}
  rings:
    type: table
    query: rings
    title: Suspicious rings
    subtitle: The first 100. Exposure is the amount of their transactions that have no label yet.
    style: {pagination: {page_rows: 10}}
  counterparties:
    type: table
    query: counterparties
    title: Counterparties that look compromised
    subtitle: The first 100
    style: {pagination: {page_rows: 10}}

rows:
  - notice
  - {visible: {query: has, column: queue}, rows: [{cols: [cases, alerts, amount, expected_loss]}, queue]}
  - {visible: {query: has, column: rules}, rows: [rule_savings, rules]}
  - {visible: {query: has, column: rings}, rows: [rings]}
  - {visible: {query: has, column: counterparties}, rows: [counterparties]}
