with

segments as (
    select
        'amount' as segment_name,
        case when amount < 1 then 'micro' else 'other' end as segment_value,
        amount,
        is_fraud
    from {{ ref('int_mature_transactions') }}

    {% for name in layout().categories %}
        union all

        select
            {{ text(name) }} as segment_name,
            coalesce(categories.{{ adapter.quote(name) }}, '(blank)') as segment_value,
            transactions.amount,
            transactions.is_fraud
        from {{ ref('int_mature_transactions') }} as transactions
        inner join {{ ref('stg_transactions') }} as categories
            on transactions.arrival_order = categories.arrival_order
    {% endfor %}
),

counted as (
    select
        segment_name,
        segment_value,
        {{ fraud_counts() }},
        avg(amount) as mean_amount,
        sum(case when is_fraud then amount else 0 end) as fraud_amount
    from segments
    group by segment_name, segment_value
)

select
    *,
    {{ ratio('fraud_rate * sum(transactions) over everyone', 'sum(frauds) over everyone') }} as lift
from counted
window everyone as (partition by segment_name)
