-- Counts and amounts agree from staging to features to decisions, and across the row-level marts.
with

totals as (
    {% for scope, model in [
        ('all', 'int_labelled_transactions'), ('all', 'int_features'), ('all', 'int_decided_transactions'),
        ('published', 'transactions'), ('published', 'transaction_features'), ('published', 'decisions'),
    ] %}
        select
            '{{ scope }}' as scope,
            count(*) as transactions,
            coalesce(sum(cast(amount as decimal(18, 4))), 0) as amount
        from {{ ref(model) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select scope
from totals
group by scope
having min(transactions) <> max(transactions) or min(amount) <> max(amount)
