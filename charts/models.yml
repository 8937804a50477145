title: Models
notes: Which detector to trust, and how good the model in use is.

variables:
  split: {input: select, options: {static: [test, validation]}, default: test}
  version: {input: select, label: Model version, placeholder: The one in use, options: {query: versions}}

queries:
  notice: select notice from {{ queries.notices }} where contains(boards, 'models') and notice is not null
  versions: select distinct model_version::varchar as version from model_leaderboard order by version

  # What the filters chose. Without them: the model in use, on test.
  chosen: |
    select model_version, split, cost_model
    from (select *, model_version::varchar as version from model_leaderboard)
    where {{ filter('split', split) }} and {{ filter('version', version) }}
    order by model_version = (select champion_version from warehouse_status) desc, model_version desc, split
    limit 1

  ranking: |
    select
      replace(detector, '_', ' ') || coalesce(' (' || signal_name || ')', '') as detector,
      average_precision, average_precision_low, average_precision_high
    from model_leaderboard semi join {{ queries.chosen }} using (model_version, split)
    where average_precision is not null
    order by average_precision desc

  leaderboard:
    sql: |
      select
        replace(detector, '_', ' ') || coalesce(' (' || signal_name || ')', '') as detector,
        average_precision,
        format('{:.2f} to {:.2f}', average_precision_low, average_precision_high) as interval,
        roc_auc, frauds_caught, false_alarms, alert_precision as precision, fraud_recall as recall, net_savings
      from model_leaderboard semi join {{ queries.chosen }} using (model_version, split)
      order by average_precision desc
    formats: {frauds_caught: integer, false_alarms: integer, precision: percent, recall: percent, net_savings: integer}

  # XGBoost and the four best of the others. More lines cannot be told apart.
  curves: |
    select replace(detector, '_', ' ') as detector, alerts, alert_precision, fraud_recall, false_positive_rate, total_cost, net_savings
    from threshold_curves semi join {{ queries.chosen }} using (model_version, split, cost_model)
    where detector in (
      select detector from model_leaderboard semi join {{ queries.chosen }} using (model_version, split)
      where detector not in ('never_alert', 'both_alert', 'either_alerts')
      order by detector = 'xgboost' desc, average_precision desc, detector limit 5
    )
  precision_recall: |
    select detector, fraud_recall, max(alert_precision) as alert_precision
    from {{ queries.curves }} where fraud_recall > 0 group by all order by fraud_recall, detector
  roc: |
    select detector, false_positive_rate, max(fraud_recall) as fraud_recall
    from {{ queries.curves }} group by all order by false_positive_rate, detector
  savings: |
    select detector, alerts, max(net_savings) as net_savings
    from {{ queries.curves }} where total_cost <= 1.5 * (total_cost + net_savings) and alerts > 0
    group by all order by alerts, detector

  calibration:
    sql: |
      select
        format('{:g}% to {:g}%', 100 * bin_low, 100 * bin_high) as probability, transactions, frauds,
        mean_probability as predicted, fraud_rate as observed, bin_order
      from calibration semi join {{ queries.chosen }} using (model_version, split)
      order by bin_order

  confusion:
    sql: |
      select
        unnest(['Fraud', 'Legitimate']) as truth,
        unnest([frauds_caught, false_alarms]) as alerted,
        unnest([frauds_missed, legitimate_passed]) as let_through
      from threshold_choices semi join {{ queries.chosen }} using (model_version, split)
      where is_in_use
    formats: {alerted: integer, let_through: integer}

  thresholds:
    sql: |
      select
        replace(threshold_choice, '_', ' ') || if(is_in_use, ' (in use)', '') as threshold,
        frauds_caught, false_alarms, net_savings
      from threshold_choices semi join {{ queries.chosen }} using (model_version, split)
      order by is_in_use desc, threshold_choice
    formats: {frauds_caught: integer, false_alarms: integer, net_savings: integer}

  importance: |
    select feature_name, mean_abs_shap
    from feature_importance semi join {{ queries.chosen }} using (model_version)
    order by importance_rank limit 12

charts:
  ranking:
    type: bar
    query: ranking
    title: Average precision of each detector
    subtitle: The bar is the 95% interval
    x: detector
    y_start: average_precision_low
    y: average_precision_high
    sort: {by: average_precision, order: desc}
    y_label: Average precision
    height: 300
    layers: [{type: scatter, y: average_precision, label: Average precision}]
    style:
      orientation: horizontal
      legend: {visible: false}
      color: {categorical: {palette: [dbt-grays.border, dbt-grays.ink]}}
  leaderboard:
    type: table
    query: leaderboard
    title: Leaderboard
    subtitle: Each detector alerts above one fixed score, chosen on validation. XGBoost makes the decisions.
    style:
      columns:
        average_precision: {format: .3f}
        interval: {label: 95% Interval}
        roc_auc: {format: .3f, label: ROC AUC}
  precision_recall:
    type: line
    query: precision_recall
    title: Precision against recall
    x: fraud_recall
    y: alert_precision
    color: detector
    x_label: Share of frauds caught
    y_label: Share of alerts that are fraud
    height: 380
    style: {axis_x: &share {labels: {format: percent_whole}}, axis_y: *share, marks: &no_points {point: {size: 0}}}
  roc:
    type: line
    query: roc
    title: ROC curve
    x: false_positive_rate
    y: fraud_recall
    color: detector
    x_label: Share of legitimate transactions alerted
    y_label: Share of frauds caught
    height: 360
    style: {axis_x: *share, axis_y: *share, marks: *no_points}
  savings:
    type: line
    query: savings
    title: Net savings as the threshold falls
    x: alerts
    y: net_savings
    color: detector
    x_label: Alerts
    y_label: Net savings, money
    height: 360
    style: {axis_x: {labels: {format: integer}}, marks: *no_points}
  calibration:
    type: line
    query: calibration
    title: Calibration of XGBoost
    subtitle: The lines agree when a probability means what it says. High bins hold few transactions.
    x: probability
    y: [predicted, observed]
    sort: {by: bin_order, order: asc}
    x_label: Fraud probability
    y_label: Fraud rate
    height: 360
    style: {axis_y: *share}
  importance:
    type: bar
    query: importance
    title: Features that XGBoost leans on most
    x: feature_name
    y: mean_abs_shap
    x_label: Feature
    y_label: Mean absolute SHAP value, log-odds
    height: 360
  confusion: {type: table, query: confusion, title: Confusion matrix of XGBoost, subtitle: At the threshold in use and without rules}
  thresholds: {type: table, query: thresholds, title: Ways to set its threshold}

rows:
  - notice
  - visible: {query: has, column: leaderboard}
    rows:
      - ranking
      - leaderboard
      - cols: [precision_recall, roc]
      - cols: [savings, calibration]
      - cols: [importance, {rows: [confusion, thresholds]}]
