title: Overview
notes: What fraud costs, what the decisions save or would have saved, and what to do next.

variables:
  period: {input: daterange, label: Days of decisions}

queries:
  notice: select notice from {{ queries.notices }} where contains(boards, 'overview') and notice is not null

  days: from daily_performance where {{ filter_date_range('occurred_on', period) }}

  # A day is a back-test unless the service made every one of its decisions.
  outcomes: |
    select
      kinds.is_backtest,
      sum(fraud_amount_lost) as lost,
      sum(fraud_amount_stopped) as stopped,
      sum(net_savings) as saved,
      sum(declined)::bigint as declined,
      sum(frauds_caught) / nullif(sum(frauds_caught + frauds_missed), 0) as recall,
      sum(frauds_caught) / nullif(sum(frauds_caught + false_alarms), 0) as precision,
      format('{:,} of {:,} frauds', sum(frauds_caught)::bigint, sum(frauds_caught + frauds_missed)::bigint) as caught,
      format('{:,} false alarms', sum(false_alarms)::bigint) as false_alarms,
      format('{:,} frauds let through', sum(frauds_missed)::bigint) as missed,
      format('on {:,} transactions', sum(judged_transactions)::bigint) as judged,
      format('of {:,} transactions', sum(transactions)::bigint) as decided
    from (select unnest([true, false]) as is_backtest) as kinds
    left join (select * from {{ queries.days }}) using (is_backtest)
    group by kinds.is_backtest

  totals:
    sql: select * from {{ queries.outcomes }} where is_backtest
    formats: {lost: integer, stopped: integer, saved: integer, recall: percent_whole, precision: percent_whole}

  served:
    sql: select * from {{ queries.outcomes }} where not is_backtest
    formats: {lost: integer, stopped: integer, saved: integer, declined: integer}

  state:
    sql: |
      select
        status.transactions,
        summary.fraud_rate,
        format('{:,} of {:,} labelled', summary.frauds, summary.transactions) as frauds,
        summary.known_fraud_amount as fraud_amount,
        status.open_alerts,
        coalesce('Version ' || status.champion_version, 'None') as model
      from warehouse_status as status cross join data_summary as summary
    formats: {transactions: integer, fraud_amount: integer, open_alerts: integer}

  actions:
    sql: |
      select action, transactions, transactions / sum(transactions) over () as share, meaning
      from (
        select
          unnest(['Approve', 'Monitor', 'Review', 'Decline']) as action,
          unnest([sum(approved), sum(monitored), sum(reviewed), sum(declined)])::bigint as transactions,
          unnest(['Let it through', 'Let it through, under watch', 'Send it to the desk', 'Turn it down']) as meaning
        from {{ queries.days }} where is_backtest
      )
    formats: {transactions: integer}

  money:
    sql: |
      select
        unnest(['Never alerting', 'These decisions']) as policy,
        unnest([sum(total_cost + net_savings), sum(total_cost)]) as money
      from {{ queries.days }} where is_backtest
    formats: {money: integer}

  daily_money:
    sql: |
      select occurred_on, unnest(['alerted', 'missed']) as fraud, unnest([fraud_amount_stopped, fraud_amount_lost]) as money
      from {{ queries.days }}
      where judged_transactions > 0
      order by occurred_on
    formats: {money: integer}

  next_steps: |
    select step from (
      select 1 as place, format('Review {:,} open alerts. The Desk board ranks them.', open_alerts) as step
      from warehouse_status where open_alerts > 0
      union all
      select 2, format('Look at the accounts in suspicious rings that are not flagged yet: {:,}.', sum(unflagged_accounts)::bigint)
      from rings where is_suspicious having sum(unflagged_accounts) > 0
      union all
      select 3, format('Check the counterparties that look compromised: {:,}.', count(*))
      from compromised_counterparties having count(*) > 0
      union all
      select 4, format('{} ({}): {}', replace(upper(alert_kind[1]) || alert_kind[2:], '_', ' '),
        array_to_string(list(subject order by subject)[:8], ', ') || if(count(*) > 8, ' and more', ''), advice)
      from monitoring_alerts where is_current group by alert_kind, advice
      union all
      select 5, format('See why rows were rejected, on the Health board: {:,}.', count(*))
      from rejected_rows having count(*) > 0
      union all
      select 6, 'Load more labelled transactions, so that a model can be trained.'
      from warehouse_status where champion_version is null
      union all
      select 7, 'Load the next transactions and labels, and run dbt build.'
    )
    order by place, step

charts:
  transactions: {type: kpi, query: state, value: transactions, label: Transactions}
  fraud_rate:
    {type: kpi, query: state, value: fraud_rate, label: Fraud rate, support: {value: frauds}, style: {value: {format: .3%}}}
  fraud_amount: {type: kpi, query: state, value: fraud_amount, label: Amount of known frauds}
  open_alerts: {type: kpi, query: state, value: open_alerts, label: Open alerts}
  model: {type: kpi, query: state, value: model, label: Model in use}
  saved: {type: kpi, query: totals, value: saved, label: Would have saved, support: {value: judged}}
  stopped: {type: kpi, query: totals, value: stopped, label: Would have stopped}
  lost: {type: kpi, query: totals, value: lost, label: Would still have lost, support: {value: missed}}
  recall: {type: kpi, query: totals, value: recall, label: Would have caught, support: {value: caught}}
  precision: {type: kpi, query: totals, value: precision, label: Alerts that were fraud, support: {value: false_alarms}}
  served_declined: {type: kpi, query: served, value: declined, label: Declined, support: {value: decided}}
  served_saved: {type: kpi, query: served, value: saved, label: Saved by reviews, support: {value: judged}}
  served_stopped: {type: kpi, query: served, value: stopped, label: Fraud amount sent to review}
  served_lost: {type: kpi, query: served, value: lost, label: Fraud amount lost, support: {value: missed}}
  actions:
    type: table
    query: actions
    title: Actions advised
    subtitle: Test and live transactions, labelled or not
    style: {columns: {share: {format: .2%}}}
  money:
    type: bar
    query: money
    title: What fraud would have cost
    subtitle: Missed fraud and its fees, false alarms and reviews
    x: policy
    y: money
    y_label: Money
    height: 190
    style: {marks: {bar: {labels: {visible: true}}}}
  daily_money:
    type: bar
    query: daily_money
    title: Fraud amount alerted and missed each day
    x: occurred_on
    y: money
    color: fraud
    x_label: Day
    y_label: Money
    height: 280
    style: {stack: zero, orientation: vertical}
  next_steps: {type: table, query: next_steps, title: What to do next, style: {header: {visible: false}}}

style:
  charts:
    category_colors:
      fraud: {values: {missed: negative.solid, alerted: "#27487f"}}

rows:
  - notice
  - cols: [transactions, fraud_rate, fraud_amount, open_alerts, model]
  - visible: {query: has, column: served_days}
    title: Days that the service decided as they happened
    rows:
      - cols: [served_declined, {visible: {query: has, column: served_outcomes}, cols: [served_saved, served_stopped, served_lost]}]
  - visible: {query: has, column: backtest_days}
    title: Back-test on transactions that no model learned from
    rows:
      - {visible: {query: has, column: backtest_outcomes}, cols: [saved, stopped, lost, recall, precision]}
      - cols: [actions, {visible: {query: has, column: backtest_outcomes}, rows: [money]}]
  - {visible: {query: has, column: days}, rows: [daily_money]}
  - next_steps
