with

ledger_rows as (
    {% for kind, ledger in [('transactions', 'transaction_ledger'), ('labels', 'label_ledger')] %}
        select
            '{{ kind }}' as load_kind,
            load_id,
            load_number,
            file_name,
            file_rows,
            loaded_at,
            {{ 'occurred_at' if loop.first else 'null' }} as occurred_at
        from {{ ref(ledger) }}
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    load_kind,
    load_id,
    load_number,
    file_name,
    file_rows,
    loaded_at,
    min(occurred_at) as first_occurred_at,
    count(*) = file_rows as is_active
from ledger_rows
group by load_kind, load_id, load_number, file_name, file_rows, loaded_at
