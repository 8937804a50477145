{% macro same_detector(left, right) -%}
    {{ left }}.model_version = {{ right }}.model_version and {{ left }}.detector = {{ right }}.detector and {{ left }}.split = {{ right }}.split
{%- endmacro %}


{#- An evaluation mart as the last build left it, or none if its rows cannot be used again. -#}
{% macro kept_table(mart) %}
    {% set table = stored(mart) %}
    {% set node = graph.nodes['model.fraud_warehouse.' ~ mart] if table %}
    {% set is_usable = table and not flags.FULL_REFRESH and column_names(table) == node.columns | list %}
    {{ return(table if is_usable else none) }}
{% endmacro %}


{% macro is_kept_in(mart) -%}
    {%- set table = kept_table(mart) -%}
    {{ 'evaluation_id in (select kept.evaluation_id from ' ~ table ~ ' as kept)' if table else 'false' }}
{%- endmacro %}


{#- Ends an evaluation mart: the rows of the model versions for which nothing has changed stay as they were. -#}
{% macro union_kept_rows() %}
    {% set plan, table = ref('evaluation_plan'), kept_table(model.name) %}
    {% if table %}
        union all
        select kept.* from {{ table }} as kept
        inner join {{ plan }} as plan on kept.evaluation_id = plan.evaluation_id and not plan.is_due
    {% endif %}
{% endmacro %}


{#- A weighted count, as a whole number. -#}
{% macro whole(count) -%}
    cast(round({{ count }}) as bigint)
{%- endmacro %}


{#- The columns that describe one set of alerts. `outcome` has the outcome_sums. The money counts only the alerts
    that the desk has room for. -#}
{% macro outcome_columns(outcome, costs) -%}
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
    {%- set savings = net_savings(costs, outcome ~ '.stopped', outcome ~ '.amount_stopped', outcome ~ '.troubled') %}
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
