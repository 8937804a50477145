-- Every breakdown must add up to the mature transactions: no row lost at an edge, none counted twice.
with

expected as (
    {% for scope, condition in [('all', 'true'), ('timed', 'has_clock_time')] %}
        select
            '{{ scope }}' as scope,
            coalesce(sum(row_count), 0) as transactions,
            {{ rows_where('is_fraud') }} as frauds,
            sum(amount) as total_amount,
            sum(case when is_fraud then amount else 0 end) as fraud_amount
        from {{ ref('int_daily_volumes') }}
        where is_judged and {{ condition }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

breakdowns as (
    {% for mart, part, transactions, frauds, total_amount, fraud_amount in [
        ('data_summary', "''", 'transactions', 'frauds', 'total_amount', 'fraud_amount'),
        ('fraud_by_hour', "''", 'transactions', 'frauds', 'mean_amount * transactions', 'fraud_amount'),
        ('fraud_by_amount_bucket', "''", 'transactions', 'frauds', 'mean_amount * transactions', 'fraud_amount'),
        ('hotspot_zones', "''", 'transactions', 'frauds', 'mean_amount * transactions', 'fraud_amount'),
        ('fraud_by_segment', 'segment_name', 'transactions', 'frauds', 'mean_amount * transactions', 'fraud_amount'),
        ('fraud_timeline', "''", 'transactions', 'frauds', 'null', 'fraud_amount'),
        ('amount_by_hour', "''", 'transactions', 'cast(is_fraud as integer) * transactions', 'total_amount', 'null'),
        (
            'signal_thresholds', "signal_name || ' ' || cost_model || ' ' || cast(threshold as string)",
            'null', 'frauds_caught + frauds_missed', 'null', 'amount_caught + amount_missed'
        ),
    ] %}
        select
            '{{ mart }}' as mart,
            {{ part }} as part,
            cast({{ transactions }} as bigint) as transactions,
            {{ frauds }} as frauds,
            cast({{ total_amount }} as double) as total_amount,
            cast({{ fraud_amount }} as double) as fraud_amount
        from {{ ref(mart) }}
        {% if mart not in ['hotspot_zones', 'signal_thresholds'] %}
            -- A row of zeros, so that a mart which lost every row is caught too.
            union all
            select
                '{{ mart }}' as mart,
                {{ "'amount'" if mart == 'fraud_by_segment' else "''" }} as part,
                0 as transactions,
                0 as frauds,
                null as total_amount,
                null as fraud_amount
        {% endif %}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    breakdowns.mart,
    breakdowns.part
from breakdowns
inner join expected
    on case when breakdowns.mart in ('fraud_by_hour', 'amount_by_hour') then 'timed' else 'all' end = expected.scope
group by breakdowns.mart, breakdowns.part
having
    sum(breakdowns.transactions) <> max(expected.transactions)
    or sum(breakdowns.frauds) <> max(expected.frauds)
    or abs(sum(breakdowns.total_amount) - max(expected.total_amount)) > 1e-9 * max(expected.total_amount)
    or abs(sum(breakdowns.fraud_amount) - max(expected.fraud_amount)) > 1e-9 * max(expected.fraud_amount)
