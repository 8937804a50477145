{% set numeric = feature_list().items() | rejectattr('1.0', 'eq', 'text') | map('first') | list %}

with

sampled as (
    select * from {{ ref('drift_sample') }}
),

wide as (
    select
        sampled.weeks_ago,
        {% for name in numeric %}
            cast(features.{{ adapter.quote(name) }} as double) as {{ adapter.quote(name) }},
        {% endfor %}
        sampled.is_warm
    from sampled
    inner join {{ ref('features') }} as features on sampled.arrival_order = features.arrival_order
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
    inner join {{ ref('feature_catalog') }} as listed on tall.feature_name = listed.feature_name
    where tall.is_warm or listed.feature_kind in ('calendar', 'row')
    union all
    -- Scores on training rows are flattered by the fit, so the score's baseline is validation.
    select
        sampled.weeks_ago,
        'fraud_probability' as feature_name,
        scores.fraud_probability as feature_value
    from sampled
    inner join {{ ref('prediction_ledger') }} as scores
        on sampled.arrival_order = scores.arrival_order and sampled.model_version = scores.model_version
    where sampled.period <> 'train' and sampled.is_warm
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
        inner join {{ ref('features') }} as features on sampled.arrival_order = features.arrival_order
        where sampled.period <> 'validation'
    {% endfor %}
),

shares as (
    select
        weeks_ago,
        feature_name,
        bin,
        sum(count(*)) over (partition by weeks_ago, feature_name) as rows_compared,
        count(*) / sum(count(*)) over (partition by weeks_ago, feature_name) as share
    from binned
    group by weeks_ago, feature_name, bin
),

bins as (
    select distinct
        feature_name,
        bin
    from shares
),

weeks as (
    select distinct
        weeks_ago,
        feature_name,
        rows_compared
    from shares
    where weeks_ago >= 0
),

compared as (
    select
        weeks.weeks_ago,
        bins.feature_name,
        bins.bin,
        weeks.rows_compared,
        baseline.rows_compared as baseline_rows,
        coalesce(actual.share, 0) as share,
        coalesce(baseline.share, 0) as baseline_share
    from bins
    inner join weeks on bins.feature_name = weeks.feature_name
    left join shares as actual
        on weeks.weeks_ago = actual.weeks_ago and bins.feature_name = actual.feature_name and bins.bin = actual.bin
    left join shares as baseline
        on baseline.weeks_ago = -1 and bins.feature_name = baseline.feature_name and bins.bin = baseline.bin
),

drift as (
    select
        weeks_ago,
        feature_name,
        cast(max(rows_compared) as bigint) as rows_compared,
        cast(max(baseline_rows) as bigint) as baseline_rows,
        sum({{ psi_term('share', 'baseline_share') }}) as psi,
        sum(case when bin = -1 then share else 0 end) as null_rate,
        sum(case when bin = -1 then baseline_share else 0 end) as baseline_null_rate
    from compared
    group by weeks_ago, feature_name
)

select
    cast({{ local_time('clock.last_occurred_at') }} as date) - 7 * drift.weeks_ago as week_ends_on,
    drift.feature_name,
    drift.weeks_ago,
    deciding.champion_version as model_version,
    drift.rows_compared,
    drift.baseline_rows,
    drift.psi,
    drift.null_rate,
    drift.baseline_null_rate,
    drift.rows_compared >= 1000 and coalesce(drift.baseline_rows, 0) >= 1000 and case listed.feature_kind
        when 'calendar' then 0
        -- These move with every few frauds, for many rows at once. Only their going missing is news.
        when 'label'
            then
                {{ psi_term('drift.null_rate', 'drift.baseline_null_rate') }}
                + {{ psi_term('1 - drift.null_rate', '1 - drift.baseline_null_rate') }}
        else drift.psi
    end > 0.25 as is_drifted
from drift
cross join {{ ref('clock') }} as clock
cross join {{ ref('deciding_models') }} as deciding
left join {{ ref('feature_catalog') }} as listed on drift.feature_name = listed.feature_name
