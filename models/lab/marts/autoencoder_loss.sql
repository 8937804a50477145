select
    model_version,
    cast(item as integer) as epoch,
    measured as loss
from {{ ref('int_detector_facts') }}
where detector = 'autoencoder' and measure = 'loss'
