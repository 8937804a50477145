{% set present = text(feature_definition()) %}

with

checksums as (
    select * from {{ ref('feature_checksum_ledger') }}
),

oldest as (
    select min_by(feature_definition, recorded_second) as feature_definition from checksums
)

select
    earlier.feature_definition,
    earlier.feature_name,
    earlier.feature_definition = oldest.feature_definition as is_oldest,
    earlier.feature_definition = {{ present }} as is_present,
    max(present.feature_date) as compared_through_on,
    coalesce(bool_or(earlier.checksum <> present.checksum), false) as has_changed
from checksums as earlier
cross join oldest
left join checksums as present
    on
        present.feature_definition = {{ present }}
        and earlier.feature_name = present.feature_name
        and earlier.feature_date = present.feature_date
        and earlier.inputs_digest = present.inputs_digest
group by earlier.feature_definition, earlier.feature_name, oldest.feature_definition
