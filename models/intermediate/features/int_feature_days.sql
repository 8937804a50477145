with

events as (
    select
        cast(first_occurred_at as date) as feature_date,
        digest,
        true as is_transaction
    from {{ ref('stg_transaction_minutes') }}
    where transactions > 0
    union all
    select
        cast(occurred_at as date) as feature_date,
        {{ row_digest('arrival_order, outcome') }} as digest,
        true as is_transaction
    from {{ ref('int_unpaid_transactions') }}
    where arrival_order is not null
    union all
    select
        known_on as feature_date,
        learned_digest as digest,
        false as is_transaction
    from {{ ref('int_label_minutes') }}
),

days as (
    select
        feature_date,
        bool_or(is_transaction) as has_transactions,
        bit_xor(digest) as input_digest
    from events
    group by feature_date
),

definition as (
    select md5('{{ feature_definition() }}' || cast(readings.revisions as string)) as feature_definition
    from ({{ transaction_revisions() }}) as readings
),

so_far as (
    select
        *,
        cast(bit_xor(input_digest) over (order by feature_date) as string) as inputs_digest
    from days
)

select
    so_far.*,
    definition.feature_definition,
    md5(definition.feature_definition || so_far.inputs_digest) as day_digest
from so_far
cross join definition
