{{ config(materialized='view') }}

select
    transactions.*,
    predictions.model_version,
    predictions.split,
    predictions.raw_score,
    predictions.fraud_probability,
    predictions.anomaly_score
from {{ ref('prediction_ledger') }} as predictions
inner join {{ ref('labelled_transactions') }} as transactions on predictions.arrival_order = transactions.arrival_order
where predictions.model_version in (select versions.model_version from {{ ref('standing_models') }} as versions)
