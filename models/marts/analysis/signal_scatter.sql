with

shuffled as (
    select
        arrival_order,
        transaction_id,
        sum(weight) over (partition by is_fraud) as class_size,
        row_number() over (partition by is_fraud order by draw, transaction_id) as draw_rank
    from {{ ref('int_distribution_sample') }}
)

select
    shuffled.transaction_id,
    zoned.is_fraud,
    zoned.amount,
    zoned.x_signal,
    zoned.y_signal,
    zoned.x_value,
    zoned.y_value,
    zoned.zone_order,
    zoned.zone,
    round(shuffled.class_size) / count(*) over (partition by zoned.is_fraud) as transactions_represented
from shuffled
inner join {{ ref('int_zoned_transactions') }} as zoned on shuffled.arrival_order = zoned.arrival_order
where shuffled.draw_rank <= {{ var('fraud_scatter_rows') }}
