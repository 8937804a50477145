{{ config(materialized='incremental', incremental_strategy=append_days(), meta={'days': 'int_days'}) }}

with

reviewed as (
    select
        transaction_id,
        occurred_at,
        occurred_local_at,
        paid_amount,
        is_mature,
        is_fraud,
        label_source,
        label_known_at
    from {{ ref('int_labelled_transactions') }}
    where
        {{ lacks_day('occurred_on', 'int_days') }}
        and transaction_id in (
            select verdicts.transaction_id from {{ ref('stg_label_reports') }} as verdicts
            where verdicts.event_kind = 'verdict'
        )
)

{#- The volumes are a short list of the days that are labelled. #}
{{ for_every_day('reviewed', 'int_days', 'occurred_local_at', after=['int_daily_volumes']) }}
