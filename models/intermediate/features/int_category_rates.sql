{{ config(materialized='by_day') }}
-- depends_on: {{ ref('int_feature_days') }}

{#- How many labels a value needs before its own rate counts as much as the overall one. -#}
{% set prior_labels = 100 %}

with

labels as (
    select
        *,
        {{ label_snapshot_dates() }}
    from {{ ref('int_slice_labels') }}
),

spans as (
    select
        '' as category_name,
        '' as category_value,
        first_date,
        last_date,
        count(*) as labels,
        {{ count_where('is_fraud') }} as frauds
    from labels
    where {{ 'true' if layout().categories else 'false' }}
    group by first_date, last_date
    {% for name in layout().categories %}
        union all
        select
            {{ text(name) }} as category_name,
            coalesce({{ adapter.quote(name) }}, '') as category_value,
            first_date,
            last_date,
            count(*) as labels,
            {{ count_where('is_fraud') }} as frauds
        from labels
        group by coalesce({{ adapter.quote(name) }}, ''), first_date, last_date
    {% endfor %}
),

daily as (
    select
        spans.first_date + days.number as feature_date,
        spans.category_name,
        spans.category_value,
        sum(spans.labels) as labels,
        sum(spans.frauds) as frauds
    from spans
    inner join {{ numbers(lookback_days()) }} as days on spans.first_date + days.number <= spans.last_date
    group by spans.first_date + days.number, spans.category_name, spans.category_value
)

select
    daily.feature_date,
    daily.category_name,
    daily.category_value,
    (daily.frauds + {{ prior_labels }} * {{ ratio('overall.frauds', 'overall.labels') }})
    / (daily.labels + {{ prior_labels }}) as fraud_rate
from daily
inner join daily as overall on daily.feature_date = overall.feature_date and overall.category_name = ''
where daily.feature_date >= {{ first_day() }}
