select * from {{ ref('decision_policy') }}
