with

classes as (
    select
        legit.signal_name,
        legit.signal_order,
        legit.is_sampled,
        legit.mean_value as legit_mean,
        fraud.mean_value as fraud_mean,
        fraud.mean_value - legit.mean_value as gap,
        legit.transactions + fraud.transactions as transactions,
        -- Sums of squares at the full class sizes, so that sampling one class biases nothing.
        (legit.transactions - 1) * power(coalesce(legit.stddev_value, 0), 2)
        + (fraud.transactions - 1) * power(coalesce(fraud.stddev_value, 0), 2) as squares_within,
        power(fraud.mean_value - legit.mean_value, 2) * legit.transactions * fraud.transactions
        / (legit.transactions + fraud.transactions) as squares_between
    from {{ ref('signal_profile') }} as legit
    inner join {{ ref('signal_profile') }} as fraud on legit.signal_order = fraud.signal_order
    where fraud.is_fraud and not legit.is_fraud
),

effects as (
    select
        classes.*,
        {{ ratio('abs(gap)', 'sqrt(' ~ ratio('squares_within', 'transactions - 2') ~ ')') }} as cohens_d,
        {{ ratio('abs(gap)', 'sqrt((squares_within + squares_between) / (transactions - 1))') }} as overall_d,
        sign(classes.gap) * sqrt({{ ratio('squares_between', 'squares_within + squares_between') }}) as correlation,
        distances.ks_statistic,
        p_values.p_value as ks_p_value
    from classes
    inner join {{ ref('int_signal_distances') }} as distances on classes.signal_name = distances.signal_name
    inner join {{ ref('int_p_values') }} as p_values
        on classes.signal_name = p_values.signal_name and p_values.test_name = 'ks'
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
    ks_p_value,
    correlation,
    is_sampled
from effects
