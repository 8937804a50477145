with

loads as (
    select * from {{ ref('stg_loads') }}
    where is_active
),

conflicts as (
    select
        'transactions' as load_kind,
        later.load_number,
        later.line_number,
        'conflict' as reason_kind,
        concat(
            'the id ', later.transaction_id, ' came first with other contents, in ', earlier.file_name,
            ' line ', cast(earlier.line_number as string)
        ) as reason
    from {{ ref('stg_repeated_rows') }} as repeats
    inner join {{ ref('transaction_ledger') }} as later on repeats.arrival_order = later.arrival_order
    inner join {{ ref('transaction_ledger') }} as earlier on repeats.first_arrival_order = earlier.arrival_order
    where repeats.is_conflict
),

cuts as (
    select
        'transactions' as load_kind,
        earlier.load_number,
        earlier.line_number,
        'cut' as reason_kind,
        concat(
            'the file ends inside its last value. The whole row is in ', later.file_name,
            ' line ', cast(later.line_number as string)
        ) as reason
    from {{ ref('stg_cut_rows') }} as cut_rows
    inner join {{ ref('transaction_ledger') }} as earlier on cut_rows.arrival_order = earlier.arrival_order
    inner join {{ ref('transaction_ledger') }} as later on cut_rows.whole_arrival_order = later.arrival_order
),

rejected as (
    {% for kind, ledger in [('transactions', 'transaction_ledger'), ('labels', 'label_ledger')] %}
        select
            '{{ kind }}' as load_kind,
            load_number,
            line_number,
            reject_kind as reason_kind,
            reject_reason as reason
        from {{ ref(ledger) }}
        where reject_kind is not null
        union all
    {% endfor %}
    select * from conflicts
    union all
    select * from cuts
)

select
    loads.load_id,
    loads.load_kind,
    loads.file_name,
    rejected.line_number,
    rejected.reason_kind,
    rejected.reason
from rejected
inner join loads on rejected.load_kind = loads.load_kind and rejected.load_number = loads.load_number
