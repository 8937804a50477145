{% macro same_detector(left, right) -%}
    {{ left }}.model_version = {{ right }}.model_version and {{ left }}.detector = {{ right }}.detector and {{ left }}.split = {{ right }}.split
{%- endmacro %}


{#- The marts that keep the rows of model versions that are no longer in play. -#}
{% macro evaluation_marts() %}
    {{ return(['calibration', 'model_leaderboard', 'score_distribution', 'threshold_choices', 'threshold_curves']) }}
{% endmacro %}


{#- Their pre-hook. -#}
{% macro keep_versions_out_of_play() %}
    {% set plan = ref('int_detector_plan') %}
    {{ forget_versions(this, plan) if is_incremental() }}
{% endmacro %}


{#- SQL that removes the versions that this build evaluates again, and those that were taken back. The plan does so
    for the leaderboard at once, so that a build that stops half way leaves them to be evaluated. -#}
{% macro forget_versions(table, plan) %}
    {% if execute and not is_dry_run() %}
        {% set versions = run_query('select distinct model_version from ' ~ table
            ~ ' where model_version not in (select model_version from ' ~ plan ~ ' where not is_in_play)') %}
        {{ adapter.dispatch('fraud_delete_versions', 'fraud_warehouse')(table, versions.columns[0].values()) if versions | length }}
    {% endif %}
{% endmacro %}


{#- Aggregates over the steps of a ranking: rows with the frauds and legitimate that tie on a score, and the caught and
    false_alarms at or above it. As in scikit-learn, a tie counts half in the ROC AUC. -#}
{% macro ranking_measures() -%}
    {%- set frauds, pairs = 'sum(frauds)', 'sum(frauds) * sum(legitimate)' -%}
    {#- Sums of weights round, which could put a perfect ranking just above 1. -#}
    {{ ratio('least(sum(1e0 * frauds * caught / (caught + false_alarms)), ' ~ frauds ~ ')', frauds) }} as average_precision,
    {{ ratio('least(sum(legitimate * (caught - frauds / 2e0)), ' ~ pairs ~ ')', pairs) }} as roc_auc
{%- endmacro %}


{#- A weighted count, as a whole number. -#}
{% macro whole(count) -%}
    cast(round({{ count }}) as bigint)
{%- endmacro %}


{#- The columns that describe one set of alerts. `outcome` has the outcome_sums. The money counts only the alerts
    that the desk has room for. -#}
{% macro outcome_columns(outcome, costs, amount_turned_away=none) -%}
    {%- set caught, missed = outcome ~ '.caught', outcome ~ '.missed' -%}
    {%- set false_alarms, passed = outcome ~ '.false_alarms', outcome ~ '.passed' -%}
    {%- set alerts = caught ~ ' + ' ~ false_alarms -%}
    {{ whole(alerts) }} as alerts,
    {{ whole(caught) }} as frauds_caught,
    {{ whole(missed) }} as frauds_missed,
    {{ whole(false_alarms) }} as false_alarms,
    {{ whole(passed) }} as legitimate_passed,
    {{ ratio(caught ~ ' + ' ~ passed, alerts ~ ' + ' ~ missed ~ ' + ' ~ passed) }} as accuracy,
    {{ ratio(caught, alerts) }} as alert_precision,
    {{ ratio(caught, caught ~ ' + ' ~ missed) }} as fraud_recall,
    {{ f_score(1, caught, missed, false_alarms) }} as f1,
    {{ f_score(2, caught, missed, false_alarms) }} as f2,
    coalesce(({{ caught }} * {{ passed }} - {{ false_alarms }} * {{ missed }}) / nullif(sqrt(
        ({{ alerts }}) * ({{ caught }} + {{ missed }}) * ({{ passed }} + {{ false_alarms }}) * ({{ passed }} + {{ missed }})
    ), 0), 0) as mcc,
    {%- set savings = net_savings(costs, outcome ~ '.stopped', outcome ~ '.amount_stopped', outcome ~ '.troubled', amount_turned_away) %}
    {{ total_cost(costs, caught ~ ' + ' ~ missed, outcome ~ '.fraud_amount') }} - {{ savings }} as total_cost,
    {{ savings }} as net_savings
{%- endmacro %}


{#- The aggregates that outcome_columns reads, over rows with a weight, an amount, is_fraud, is_alert and desk_share. -#}
{% macro outcome_sums() -%}
    {%- for name, condition, measure in [
        ('caught', 'is_fraud and is_alert', 'weight'),
        ('missed', 'is_fraud and not is_alert', 'weight'),
        ('false_alarms', 'not is_fraud and is_alert', 'weight'),
        ('passed', 'not is_fraud and not is_alert', 'weight'),
        ('fraud_amount', 'is_fraud', 'weight * amount'),
        ('stopped', 'is_fraud and is_alert', 'desk_share * weight'),
        ('amount_stopped', 'is_fraud and is_alert', 'desk_share * weight * amount'),
        ('troubled', 'not is_fraud and is_alert', 'desk_share * weight'),
    ] -%}
        sum(case when {{ condition }} then {{ measure }} else 0 end) as {{ name }}{{ ',\n        ' if not loop.last }}
    {%- endfor -%}
{%- endmacro %}
