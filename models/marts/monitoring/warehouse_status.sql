{{ config(post_hook="{{ report('model_notice') }}") }}

with

published as (
    select
        cast(coalesce(sum(transactions), 0) as bigint) as transactions,
        min(case when is_whole_day then first_occurred_at end) as rows_published_from_at
    from {{ ref('int_published_days') }}
),

totals as (
    select
        cast(coalesce(sum(transactions), 0) as bigint) as transactions,
        (select count(served.arrival_order) from {{ ref('stg_served_decisions') }} as served) as served_transactions,
        (select count(*) from {{ ref('int_open_alerts') }}) as open_alerts
    from {{ ref('int_days') }}
),

latest_model as (
    select max_by(beats_chance, model_version) as beats_chance from {{ ref('int_standing_models') }}
    where not is_refit
)

select
    {{ text(layout_name()) }} as layout_name,
    {{ layout().is_simulated | lower }} as is_simulated,
    (
        select max(loads.format_version) from {{ ref('stg_loads') }} as loads
        where loads.load_kind = 'transactions'
    ) as format_version,
    clock.now_at,
    clock.mature_through_at,
    totals.transactions,
    totals.served_transactions,
    published.transactions as published_transactions,
    published.rows_published_from_at,
    totals.open_alerts,
    deciding.champion_version,
    deciding.champion_base_version,
    deciding.challenger_version,
    case
        when deciding.champion_version is not null then null
        when clock.mature_through_at is null
            then 'No model decides: the layout lists frauds only, and no report from FRAUD_LABELS dates its feed yet.'
        when not latest_model.beats_chance
            then 'No model decides: the data shows no signal that beats chance. Each build with new labels tries again.'
        else
            'No model decides: training takes {{ frauds_needed() }} mature frauds, spread over time, and there are '
            || plan.mature_frauds || '. Analyses and rules still build, and each build with new labels tries again.'
    end as model_notice
from {{ ref('int_clock') }} as clock
cross join published
cross join totals
cross join latest_model
cross join {{ ref('int_deciding_models') }} as deciding
cross join {{ ref('int_split_plan') }} as plan
