{% set chosen = layout() %}

with

amounts as (
    select
        amount,
        is_fraud,
        sum(row_count) as row_count,
        sum(amount * sum(row_count)) over () / sum(sum(row_count)) over () as mean_amount
    from {{ ref('int_daily_amounts') }}
    group by amount, is_fraud
),

mature as (
    select
        {{ fraud_counts() }},
        coalesce(sum(amount * row_count), 0) as total_amount,
        coalesce(sum(case when is_fraud then amount * row_count end), 0) as fraud_amount,
        {{ ratio('sum(case when is_fraud then amount * row_count end)', rows_where('is_fraud')) }} as mean_fraud_amount,
        max(mean_amount) as mean_amount,
        sqrt({{ ratio('sum(row_count * power(amount - mean_amount, 2))', 'sum(row_count) - 1') }}) as stddev_amount,
        min(amount) as min_amount,
        max(amount) as max_amount,
        {{ rows_where('amount < 1') }} as micro_transactions,
        {{ rows_where('amount > 1000') }} as high_value_transactions
    from amounts
),

loaded as (
    select
        {{ rows_where('true') }} as loaded_transactions,
        {{ rows_where('not is_mature') }} as immature_transactions,
        {{ rows_where('is_mature and not is_judged') }} as unlabelled_transactions,
        {{ rows_where('is_fraud') }} as known_frauds,
        coalesce(sum(case when is_fraud then paid_amount end), 0) as known_fraud_amount,
        min(first_occurred_at) as first_occurred_at,
        max(last_occurred_at) as last_occurred_at
    from {{ ref('int_daily_volumes') }}
),

quality as (
    select
        cast(coalesce(sum(repeated_rows), 0) as bigint) as repeated_rows,
        cast(coalesce(sum(null_values), 0) as bigint) as null_values
    from {{ ref('int_daily_quality') }}
),

rejected as (
    select count(*) as rejected_rows from {{ ref('rejected_rows') }}
    where load_kind = 'transactions'
)

select
    {{ text(chosen.name) }} as layout_name,
    {{ 'true' if chosen.is_simulated else 'false' }} as is_simulated,
    loaded.*,
    mature.*,
    1 - mature.fraud_rate as naive_accuracy,
    quality.repeated_rows,
    quality.null_values,
    rejected.rejected_rows
from mature
cross join loaded
cross join quality
cross join rejected
