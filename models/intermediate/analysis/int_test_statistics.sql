with

amounts as (
    select
        amount,
        is_fraud,
        sum(row_count) as row_count
    from {{ ref('int_daily_amounts') }}
    group by amount, is_fraud
),

hours as (
    select * from {{ ref('int_daily_volumes') }}
    where is_judged and has_clock_time
),

-- Each Mann-Whitney test compares a value between a first group and the rest. Doubles, as ties are cubed.
tied_values as (
    {% set label = 'case when is_fraud then 1e0 else 0e0 end' %}
    {% for test_name, totals, in_first_group, value in [
        ('night_fraud_rate_higher', 'hours', 'hour(hour_start) not between 6 and 21', label),
        ('micro_fraud_rate_higher', 'amounts', 'amount < 1', label),
        ('amount_ranks_differ', 'amounts', 'is_fraud', 'amount'),
    ] %}
        select
            '{{ test_name }}' as test_name,
            {{ value }} as tested_value,
            cast({{ rows_where(in_first_group) }} as double) as firsts,
            cast({{ rows_where('not (' ~ in_first_group ~ ')') }} as double) as others
        from {{ totals }}
        group by {{ value }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

ranked as (
    select
        *,
        sum(others) over (partition by test_name order by tested_value) - others / 2 as others_beaten
    from tied_values
),

rank_sums as (
    select
        test_name,
        test_name = 'amount_ranks_differ' as is_two_sided,
        sum(firsts * others_beaten) as statistic,
        sum(firsts) * sum(others) as pairs,
        sum(firsts + others) as n,
        sum(power(firsts + others, 3) - firsts - others) as ties
    from ranked
    group by test_name
    having sum(firsts) > 0 and sum(others) > 0 and count(*) > 1
),

centred as (
    select
        *,
        (sum(amount * row_count) over same_class) / (sum(row_count) over same_class) as mean_amount
    from amounts
    window same_class as (partition by is_fraud)
),

classes as (
    select
        cast(sum(row_count) as double) as n,
        max(mean_amount) as mean_amount,
        sum(row_count * power(amount - mean_amount, 2)) * sign(max(amount) - min(amount)) as squares
    from centred
    group by is_fraud
),

anova as (
    select
        sum(n) - 2 as freedom,
        {{ ratio(
            'power(max(mean_amount) - min(mean_amount), 2) * min(n) * max(n) / sum(n) * (sum(n) - 2)', 'sum(squares)'
        ) }} as statistic
    from classes
    having count(*) = 2 and sum(squares) > 0
)

select
    test_name,
    'Mann-Whitney U' as method,
    case when is_two_sided then 'amount' end as signal_name,
    is_two_sided,
    statistic,
    (case when is_two_sided then abs(statistic - pairs / 2) else statistic - pairs / 2 end - 0.5)
    / sqrt(pairs / 12 * (n + 1 - ties / (n * (n - 1)))) as z,
    cast(null as double) as freedom
from rank_sums

union all

select
    'amount_means_differ' as test_name,
    'one-way ANOVA' as method,
    'amount' as signal_name,
    true as is_two_sided,
    statistic,
    cast(null as double) as z,
    freedom
from anova
