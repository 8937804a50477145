with

top_signal as (
    select * from {{ ref('cohens_d_ranking') }}
    order by ks_statistic desc, separation_rank asc
    limit 1
)

select
    tests.test_name,
    tests.method,
    tests.signal_name,
    tests.is_two_sided,
    tests.statistic,
    p_values.p_value,
    false as is_sampled
from {{ ref('int_test_statistics') }} as tests
inner join {{ ref('int_p_values') }} as p_values on tests.test_name = p_values.test_name

union all

select
    'top_signal_distributions_differ' as test_name,
    'Kolmogorov-Smirnov' as method,
    signal_name,
    true as is_two_sided,
    ks_statistic as statistic,
    ks_p_value as p_value,
    is_sampled
from top_signal
