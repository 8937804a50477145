{{ config(materialized='view') }}

select features.*
from {{ ref('features') }} as features
inner join {{ ref('undecided_rows') }} as undecided on features.arrival_order = undecided.arrival_order
