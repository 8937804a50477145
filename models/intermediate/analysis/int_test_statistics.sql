with

transactions as (
    select
        amount,
        is_fraud,
        case when is_fraud then 1e0 else 0e0 end as label,
        case when has_clock_time then hour(occurred_local_at) not between 6 and 21 end as is_night
    from {{ ref('int_mature_transactions') }}
),

-- Each Mann-Whitney test compares a value between a first group and the rest. Doubles, as ties are cubed.
tied_values as (
    {% for test_name, in_first_group, value in [
        ('night_fraud_rate_higher', 'is_night', 'label'),
        ('micro_fraud_rate_higher', 'amount < 1', 'label'),
        ('amount_ranks_differ', 'is_fraud', 'amount'),
    ] %}
        select
            '{{ test_name }}' as test_name,
            {{ value }} as tested_value,
            cast({{ count_where(in_first_group) }} as double) as firsts,
            cast({{ count_where('not ' ~ in_first_group) }} as double) as others
        from transactions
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

amounts as (
    select
        count(*) as n,
        avg(amount) as mean_amount,
        var_pop(amount) * count(*) * sign(max(amount) - min(amount)) as squares
    from transactions
    group by is_fraud
),

anova as (
    select
        sum(n) - 2 as freedom,
        {{ ratio(
            'power(max(mean_amount) - min(mean_amount), 2) * min(n) * max(n) / sum(n) * (sum(n) - 2)', 'sum(squares)'
        ) }} as statistic
    from amounts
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
