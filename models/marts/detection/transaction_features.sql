{{ config(materialized='view', contract={'enforced': false}, post_hook='{{ describe_features() }}') }}

select
    features.transaction_id,
    {{ commented_features() }}
from {{ ref('int_features') }} as features
where {{ is_published('features') }}
