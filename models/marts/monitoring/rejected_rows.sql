with

named as (
    {% for model, condition, other in [
        ('stg_repeated_rows', 'is_conflict', 'first_arrival_order'), ('stg_cut_rows', 'true', 'whole_arrival_order'),
    ] %}
        select arrival_order from {{ ref(model) }}
        where {{ condition }}
        union all
        select {{ other }} as arrival_order from {{ ref(model) }}
        where {{ condition }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

named_lines as (
    select * from {{ ref('stg_ledger_lines') }}
    where load_kind = 'transactions' and arrival_order in (select named.arrival_order from named)
)

select
    load_id,
    load_kind,
    file_name,
    line_number,
    reject_kind as reason_kind,
    reject_reason as reason
from {{ ref('stg_ledger_lines') }}
where is_active and reject_kind not in ('known', 'left_out')

union all

select
    later.load_id,
    later.load_kind,
    later.file_name,
    later.line_number,
    'conflict' as reason_kind,
    concat(
        'the id ', later.transaction_id, ' came first with other contents, in ', earlier.file_name,
        ' line ', cast(earlier.line_number as string)
    ) as reason
from {{ ref('stg_repeated_rows') }} as repeats
inner join named_lines as later on repeats.arrival_order = later.arrival_order
inner join named_lines as earlier on repeats.first_arrival_order = earlier.arrival_order
where repeats.is_conflict and later.is_active

union all

select
    earlier.load_id,
    earlier.load_kind,
    earlier.file_name,
    earlier.line_number,
    'cut' as reason_kind,
    concat(
        'the file ends inside its last value. The whole row is in ', later.file_name,
        ' line ', cast(later.line_number as string)
    ) as reason
from {{ ref('stg_cut_rows') }} as cut_rows
inner join named_lines as earlier on cut_rows.arrival_order = earlier.arrival_order
inner join named_lines as later on cut_rows.whole_arrival_order = later.arrival_order
