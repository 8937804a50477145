{{ config(materialized='ephemeral') }}

select
    model_version,
    detector,
    split,
    max(sampled_alerts) as sampled_rows,
    cast(sum(sampled_frauds) as bigint) as sampled_frauds,
    max(caught) as frauds,
    max(false_alarms) as legitimate,
    sum(fraud_amount) as fraud_amount
from {{ ref('score_steps') }}
group by model_version, detector, split
