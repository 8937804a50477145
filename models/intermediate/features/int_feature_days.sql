with

events as (
    select
        cast(occurred_at as date) as feature_date,
        {{ row_digest('arrival_order, occurred_at') }} as digest
    from {{ ref('int_labelled_transactions') }}
    union all
    select
        cast(known_at as date) as feature_date,
        {{ row_digest('arrival_order, known_at, is_fraud') }} as digest
    from {{ ref('int_label_history') }}
)

select
    feature_date,
    bit_xor(digest) as input_digest
from events
group by feature_date
