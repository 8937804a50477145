{{ config(post_hook='{{ forget_changed_days() }}') }}

select
    occurred_on,
    2e4 / transactions as drift_share,
    md5(concat_ws(' ', '{{ project_digest([var("fraud_seed")]) }}', occurred_on, features_digest)) as day_digest
from {{ ref('int_decision_days') }}
