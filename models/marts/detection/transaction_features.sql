{{ config(materialized='view', contract={'enforced': false}, post_hook='{{ describe_features() }}') }}

select
    features.transaction_id,
    {% for name, (_, description) in feature_list().items() %}
        -- {{ description.split() | join(' ') }}
        features.{{ adapter.quote(name) }}{{ ',' if not loop.last }}
    {% endfor %}
from {{ ref('features') }} as features
where {{ is_published('features') }}
