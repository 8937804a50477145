{{ config(materialized='view') }}

-- With the few rows found beforehand, the engine reads the features of those alone.
select
    features.*,
    unscored.model_version,
    unscored.split
from {{ ref('int_features') }} as features
inner join {{ ref('int_unscored_rows') }} as unscored on features.arrival_order = unscored.arrival_order
