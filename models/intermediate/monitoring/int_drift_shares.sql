{% set features = feature_list() %}
{% set numeric = numeric_features() %}

with

sampled as (
    select * from {{ ref('int_drift_sample') }}
),

-- All the rows of a busy shop or IP address have nearly the same history. Blurred, a change of a few percent in it no
-- longer moves them all to another bin.
wide as (
    select
        sampled.weeks_ago,
        {% for name in numeric %}
            cast(features.{{ adapter.quote(name) }} as double)
            {{ '* sampled.blur' if features[name].kind == 'history' }} as {{ adapter.quote(name) }},
        {% endfor %}
        sampled.is_warm
    from sampled
    inner join {{ ref('int_daily_features') }} as features on sampled.arrival_order = features.arrival_order
    where sampled.period <> 'validation'
),

tall as (
    select * from wide unpivot include nulls (feature_value for feature_name in ({{ quoted(numeric) }}))
),

-- weeks_ago is -1 for the baseline.
numbers as (
    select
        tall.weeks_ago,
        tall.feature_name,
        tall.feature_value
    from tall
    where
        tall.is_warm or tall.feature_name in (
            {% for name, feature in features.items() if feature.kind in ['calendar', 'row'] %}
                {{ text(name) }}{{ ',' if not loop.last }}
            {% endfor %}
        )
    union all
    -- Scores on training rows are flattered by the fit, so the score's baseline is validation.
    select
        sampled.weeks_ago,
        'fraud_probability' as feature_name,
        scores.fraud_probability as feature_value
    from sampled
    inner join {{ ref('int_scored_transactions') }} as scores
        on sampled.arrival_order = scores.arrival_order and sampled.base_version = scores.base_version
    where sampled.period <> 'train' and sampled.is_warm and scores.is_in_turn and scores.split <> 'train'
),

deciles as (
    select
        {% for decile in range(1, 10) %}
            {{ quantile('feature_value', [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9], decile) }} as edge_{{ decile }},
        {% endfor %}
        feature_name
    from numbers
    where weeks_ago = -1
    group by feature_name
),

-- A value that is an edge gets a bin of its own, so flags and counts do not collapse into one.
binned as (
    select
        numbers.weeks_ago,
        numbers.feature_name,
        case
            when numbers.feature_value is null then -1
            {% for decile in range(1, 10) %}
                when numbers.feature_value < deciles.edge_{{ decile }} then {{ 2 * decile }}
                when numbers.feature_value = deciles.edge_{{ decile }} then {{ 2 * decile + 1 }}
            {% endfor %}
            else 20
        end as bin
    from numbers
    inner join deciles on numbers.feature_name = deciles.feature_name
    {% for name in layout().categories %}
        union all
        select
            sampled.weeks_ago,
            {{ text(name) }} as feature_name,
            coalesce({{ stable_hash('features.' ~ adapter.quote(name)) }} % 32, -1) as bin
        from sampled
        inner join {{ ref('int_daily_features') }} as features on sampled.arrival_order = features.arrival_order
        where sampled.period <> 'validation'
    {% endfor %}
)

select
    weeks_ago,
    feature_name,
    bin,
    cast(sum(count(*)) over (partition by weeks_ago, feature_name) as bigint) as rows_compared,
    count(*) / sum(count(*)) over (partition by weeks_ago, feature_name) as share
from binned
group by weeks_ago, feature_name, bin
