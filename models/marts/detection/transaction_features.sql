{{ config(materialized='view', contract={'enforced': false}, post_hook='{{ describe_features() }}') }}

select
    features.transaction_id,
    {{ quoted(feature_list()) }}
from {{ ref('features') }} as features
where {{ is_published('features') }}
