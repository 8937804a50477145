{#- A query for the `transactions` that can be learned from, with their labels. Of the frauds among young rows only a
    share is known. Counting the others at that share, their exposure, keeps the fraud rate true. -#}
{% macro learning_labels(transactions) -%}
    select
        transactions.arrival_order,
        transactions.transaction_id,
        transactions.load_number,
        transactions.occurred_at,
        transactions.occurred_on,
        transactions.amount,
        transactions.account_id,
        transactions.is_mature,
        transactions.label_known_at,
        transactions.holdout_weight,
        transactions.draw,
        coalesce(transactions.is_fraud, false) as is_fraud,
        case
            when transactions.is_mature or transactions.is_fraud or transactions.has_verdict then 1e0
            else ages.share_reported
        end as exposure
    from {{ transactions }} as transactions
    inner join {{ ref('int_clock') }} as clock on transactions.occurred_at <= clock.last_occurred_at
    left join {{ ref('int_label_exposure') }} as ages
        on ages.age_days = floor((
            {{ epoch_seconds('clock.mature_through_at') }} + {{ label_delay_seconds() }}
            - {{ epoch_seconds('transactions.occurred_at') }}
        ) / 86400e0)
    where
        transactions.is_judged
        or (transactions.outcome = 'paid' and not transactions.is_mature and ages.share_reported is not null)
{%- endmacro %}
