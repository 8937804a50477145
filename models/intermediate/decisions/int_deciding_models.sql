{{ config(post_hook="{{ report('problem') }}") }}

{% set pinned = var('fraud_model_version') %}
{% set share = var('fraud_challenger_share') %}

with

versions as (
    select
        scoring.*,
        promotions.promoted_at
    from {{ ref('int_scoring_versions') }} as scoring
    left join {{ ref('promotion_ledger') }} as promotions on scoring.model_version = promotions.model_version
),

champion as (
    select max(model_version) as model_version
    from versions
    where {{ 'model_version = ' ~ pinned if pinned else 'promoted_at is not null' }}
)

select
    champion.model_version as champion_version,
    (
        select max(versions.model_version) from versions
        where versions.is_challenger and versions.model_version > champion.model_version and {{ pinned }} = 0
    ) as challenger_version,
    cast({{ share }} as double) as challenger_share,
    case
        when champion.model_version is null and {{ pinned }} <> 0
            then
                'fraud_model_version is {{ pinned }}, which is not a version that can decide. '
                || 'Choose one from model_versions, or 0 to follow promotions.'
    end as problem
from champion
