{{ config(materialized='incremental', incremental_strategy=append_days()) }}
-- depends_on: {{ ref('int_daily_label_totals') }}

{#- How many labels a value needs before its own rate counts as much as the overall one. -#}
{% set prior_labels = 100 %}
{% set categories = layout().categories | list %}

with

-- The service needs the rates of the days after the last transaction too, and those days have no totals yet.
ahead as (
    select changes.* from {{ ref('int_label_changes') }} as changes
    inner join {{ ref('int_due_days') }} as due on changes.changed_at >= {{ due_days().last_date }} + 1
),

changes as (
    select
        '' as category_name,
        0 as category_code,
        feature_date,
        _due_date,
        0 as labels,
        0 as frauds
    from ahead
    where false
    {% for name in categories %}
        {% for rows, is_own in [(ref('int_daily_label_totals'), '_grain = ' ~ text(name)), ('ahead', 'true')] %}
            union all
            select
                {{ text(name) }} as category_name,
                coalesce({{ adapter.quote(name) }}, 0) as category_code,
                feature_date,
                _due_date,
                sum(_value_1_known_count) as labels,
                sum(_value_1_fraud_count) as frauds
            from {{ rows }}
            where {{ is_own }} and {{ is_new_day('_due_date', var('fraud_horizon_days')) }}
            group by coalesce({{ adapter.quote(name) }}, 0), feature_date, _due_date
        {% endfor %}
    {% endfor %}
),

-- A label counts from the midnight after it is learned, on each day that lies wholly within its horizon.
daily as (
    select
        changes.feature_date + 1 + days.number as feature_date,
        changes.category_name,
        changes.category_code,
        sum(changes.labels) as labels,
        sum(changes.frauds) as frauds
    from changes
    inner join {{ numbers(lookback_days()) }} as days
        on changes.feature_date + 1 + days.number < changes._due_date + {{ var('fraud_horizon_days') }}
    group by changes.feature_date + 1 + days.number, changes.category_name, changes.category_code
),

overall as (
    select
        feature_date,
        '' as category_name,
        0 as category_code,
        sum(labels) as labels,
        sum(frauds) as frauds
    from daily
    where category_name = {{ text(categories | first | default('')) }}
    group by feature_date
),

counts as (
    select * from daily
    union all
    select * from overall
)

select
    counts.category_name,
    counts.category_code,
    (counts.frauds + {{ prior_labels }} * {{ ratio('overall.frauds', 'overall.labels') }})
    / (counts.labels + {{ prior_labels }}) as fraud_rate,
    counts.feature_date
from counts
inner join overall on counts.feature_date = overall.feature_date
where counts.labels > 0 and {{ is_new_day('counts.feature_date') }}
