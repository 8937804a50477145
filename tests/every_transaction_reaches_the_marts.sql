-- Each day's count agrees from staging to features to decisions. On the days that are yet to be published, so do the
-- counts and amounts of the row-level marts.
with

totals as (
    select
        'all' as scope,
        occurred_on,
        transactions,
        0 as amount
    from {{ ref('int_days') }}
    union all
    {% for scope, model in [
        ('all', 'int_labelled_transactions'), ('all', 'int_features'), ('all', 'int_decided_transactions'),
        ('published', 'transactions'), ('published', 'transaction_features'), ('published', 'decisions'),
    ] %}
        select
            '{{ scope }}' as scope,
            occurred_on,
            count(*) as transactions,
            {{ 0 if scope == 'all' else 'sum(cast(amount as decimal(18, 4)))' }} as amount
        from {{ ref(model) }}
        where {{ 'true' if scope == 'all' else is_unpublished_day() }}
        group by occurred_on
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    scope,
    occurred_on
from totals
group by scope, occurred_on
having
    min(transactions) <> max(transactions)
    or min(amount) <> max(amount)
    or count(*) <> case scope when 'all' then 4 else 3 end
