-- Each day's count agrees from staging to features to decisions. So do the counts and amounts of the row-level marts.
{% set steps = {
    'int_days': 'sum(transactions)', 'int_daily_volumes': 'sum(row_count)', 'int_labelled_transactions': 'count(*)',
    'int_features': 'count(*)', 'int_decided_transactions': 'count(*)',
} %}
{% set marts = ['transactions', 'transaction_features', 'decisions'] %}
{% set is_step_day, is_mart_day = is_untested_day('int_decision_days'), is_untested_day('int_published_days') %}

with

totals as (
    {% for model in steps | list + marts %}
        select
            {{ (steps if model in steps else marts) | length }} as models,
            occurred_on,
            {{ steps.get(model, 'count(*)') }} as transactions,
            {{ 0 if model in steps else 'sum(cast(amount as decimal(18, 4)))' }} as amount
        from {{ ref(model) }}
        where {{ is_step_day if model in steps else is_mart_day }}
        group by occurred_on
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    models,
    occurred_on
from totals
group by models, occurred_on
having min(transactions) <> max(transactions) or min(amount) <> max(amount) or count(*) <> models
