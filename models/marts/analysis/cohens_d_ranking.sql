{% set bin = 'floor(signals.signal_value / classes.bin_width)' %}

with

classes as (
    select
        legit.signal_name,
        legit.signal_order,
        legit.is_sampled,
        legit.rows_used as legit_rows,
        fraud.rows_used as fraud_rows,
        legit.mean_value as legit_mean,
        fraud.mean_value as fraud_mean,
        fraud.mean_value - legit.mean_value as gap,
        legit.transactions + fraud.transactions as transactions,
        coalesce(nullif(legit.stddev_value, 0), 1) / 2048 as bin_width,
        -- Sums of squares at the full class sizes, so that sampling one class biases nothing.
        (legit.transactions - 1) * power(coalesce(legit.stddev_value, 0), 2)
        + (fraud.transactions - 1) * power(coalesce(fraud.stddev_value, 0), 2) as squares_within,
        power(fraud.mean_value - legit.mean_value, 2) * legit.transactions * fraud.transactions
        / (legit.transactions + fraud.transactions) as squares_between
    from {{ ref('signal_profile') }} as legit
    inner join {{ ref('signal_profile') }} as fraud on legit.signal_order = fraud.signal_order
    where fraud.is_fraud and not legit.is_fraud
),

fraud_bins as (
    select distinct
        signals.signal_order,
        {{ bin }} as bin
    from {{ ref('sampled_values') }} as signals
    inner join classes on signals.signal_order = classes.signal_order
    where signals.is_fraud
),

-- The two distributions are furthest apart at a fraud or just before one. So a bin with no fraud can be
-- counted whole, which is exact and leaves few rows to sort.
steps as (
    select
        signals.signal_order,
        {{ bin }} as bin,
        case when fraud_bins.bin is not null then signals.signal_value end as exact_value,
        count(*) as step_rows,
        {{ count_where('signals.is_fraud') }} as step_frauds
    from {{ ref('sampled_values') }} as signals
    inner join classes on signals.signal_order = classes.signal_order
    left join fraud_bins on signals.signal_order = fraud_bins.signal_order and {{ bin }} = fraud_bins.bin
    group by signals.signal_order, {{ bin }}, case when fraud_bins.bin is not null then signals.signal_value end
),

cumulated as (
    select
        signal_order,
        sum(step_rows) over up_to_here as rows_so_far,
        sum(step_frauds) over up_to_here as frauds_so_far
    from steps
    window up_to_here as (partition by signal_order order by bin, exact_value rows unbounded preceding)
),

distances as (
    select
        cumulated.signal_order,
        max(abs(
            {{ ratio('cumulated.frauds_so_far', 'classes.fraud_rows') }}
            - {{ ratio('cumulated.rows_so_far - cumulated.frauds_so_far', 'classes.legit_rows') }}
        )) as ks_statistic
    from cumulated
    inner join classes on cumulated.signal_order = classes.signal_order
    group by cumulated.signal_order
),

effects as (
    select
        classes.*,
        {{ ratio('abs(gap)', 'sqrt(' ~ ratio('squares_within', 'transactions - 2') ~ ')') }} as cohens_d,
        {{ ratio('abs(gap)', 'sqrt((squares_within + squares_between) / (transactions - 1))') }} as overall_d,
        sign(classes.gap) * sqrt({{ ratio('squares_between', 'squares_within + squares_between') }}) as correlation,
        distances.ks_statistic,
        distances.ks_statistic * sqrt({{ ratio('legit_rows * fraud_rows', 'legit_rows + fraud_rows') }}) as scaled_ks
    from classes
    inner join distances on classes.signal_order = distances.signal_order
)

select
    signal_name,
    -- With no spread within the classes d has no value, yet any gap separates them perfectly.
    cast(row_number() over (
        order by (cohens_d is null and ks_statistic = 1) desc, cohens_d desc nulls last, signal_order asc
    ) as integer) as separation_rank,
    legit_mean,
    fraud_mean,
    cohens_d,
    overall_d,
    ks_statistic,
    {{ kolmogorov_tail('scaled_ks') }} as ks_p_value,
    correlation,
    is_sampled
from effects
