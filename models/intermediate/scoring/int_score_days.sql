{{ config(post_hook='{{ forget_changed_days() }}') }}

with

facts as (
    select
        {{ load_of('predictions.arrival_order') }} as load_number,
        {{ row_digest('predictions.arrival_order, predictions.model_version') }} as digest
    from {{ ref('prediction_ledger') }} as predictions
    semi join {{ ref('int_standing_models') }} as versions on predictions.model_version = versions.model_version
    union all
    select
        load_number,
        {{ row_digest('load_number, model_version, base_version') }} as digest
    from {{ ref('int_model_turns') }}
),

scores as (
    {{ digests_by_day('facts') }}
)

select
    days.occurred_on,
    md5(concat_ws(' ', days.day_digest, scores.digest)) as day_digest
from {{ ref('int_days') }} as days
inner join scores on days.occurred_on = scores.occurred_on
