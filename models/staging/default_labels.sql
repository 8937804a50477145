{{ config(materialized='view') }}

with

relabelled as (
    select
        first_arrival_order as arrival_order,
        max_by(is_fraud, arrival_order) as is_fraud
    from {{ ref('repeated_rows') }}
    where not is_conflict and is_fraud is not null
    group by first_arrival_order
),

declined as (
    select arrival_order from {{ ref('served_decisions') }}
    where action = 'decline'
),

file_labels as (
    select
        transactions.arrival_order,
        transactions.occurred_at,
        coalesce(relabelled.is_fraud, transactions.file_label) as is_fraud,
        {{ add_seconds('transactions.occurred_at', label_delay_seconds()) }} as due_at
    from {{ ref('stg_transactions') }} as transactions
    left join relabelled on transactions.arrival_order = relabelled.arrival_order
    left join declined on transactions.arrival_order = declined.arrival_order
    -- A declined payment cannot be charged back, so neither a 0 nor silence shows that it was legitimate.
    where declined.arrival_order is null or coalesce(relabelled.is_fraud, transactions.file_label)
),

labels as (
    select
        arrival_order,
        occurred_at,
        is_fraud,
        due_at as known_at
    from file_labels
    where is_fraud is not null

    {% if layout().labels_list_frauds_only %}
        union all

        -- Silence means legitimate from the first report that shows the feed has got that far.
        select
            arrival_order,
            occurred_at,
            false as is_fraud,
            min(reported_at) over (
                order by due_at desc, reported_at desc nulls last
                rows between unbounded preceding and current row
            ) as known_at
        from (
            select
                arrival_order,
                occurred_at,
                due_at,
                cast(null as timestamp) as reported_at
            from file_labels
            where is_fraud is null
            union all
            select
                null as arrival_order,
                null as occurred_at,
                reported_at as due_at,
                reported_at
            from {{ ref('stg_label_reports') }}
            where reported_at is not null
        ) as timeline
    {% endif %}
)

select
    arrival_order,
    occurred_at,
    is_fraud,
    known_at
from labels
where arrival_order is not null and known_at is not null
