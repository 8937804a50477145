-- depends_on: {{ ref('decision_policy') }}

{% set earlier = stored('decision_ledger') %}

with

earlier as (
    select * from {{ earlier or ref('decision_policy') }}
    where {{ 'true' if earlier else 'false' }}
),

matches as (
    select
        kept.arrival_order as kept_order,
        earlier.*,
        row_number() over (partition by kept.arrival_order order by earlier.arrival_order) as place
    from {{ ref('loads') }} as loads
    inner join {{ ref('transaction_ledger') }} as gone on loads.load_id = gone.load_id
    inner join earlier on gone.arrival_order = earlier.arrival_order
    inner join {{ ref('standing_models') }} as versions on earlier.model_version = versions.model_version
    inner join {{ ref('readable_rows') }} as kept
        on gone.transaction_id = kept.transaction_id and gone.content_digest = kept.content_digest
    inner join {{ ref('undecided_rows') }} as undecided on kept.arrival_order = undecided.arrival_order
    where not loads.is_active and versions.can_decide
)

select
    kept_order as arrival_order,
    transaction_id,
    amount,
    {{ decision_columns() | join(', ') }}
from matches
where place = 1
