with

ledger_loads as (
    {% for kind, ledger in [('transactions', 'transaction_ledger'), ('labels', 'label_ledger')] %}
        {% set moment = 'occurred_at' if kind == 'transactions' else 'reported_at' %}
        select
            '{{ kind }}' as load_kind,
            load_number,
            min(load_id) as load_id,
            min(file_name) as file_name,
            min(file_rows) as file_rows,
            min(loaded_at) as loaded_at,
            min({{ moment }}) as first_occurred_at,
            max({{ moment }}) as last_occurred_at,
            min(open_line) as open_line,
            min(open_field) as open_field,
            min(last_label_load) as last_label_load,
            {{ are_all_dates(moment) }} as has_only_dates,
            count(*) = min(file_rows) as is_complete
        from {{ ref(ledger) }}
        group by load_number
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

revocations as (
    select
        load_id,
        max_by(is_revoked, revocation_number) as is_revoked
    from {{ ref('revocation_ledger') }}
    group by load_id
)

select
    ledger_loads.load_kind,
    ledger_loads.load_id,
    ledger_loads.load_number,
    ledger_loads.file_name,
    ledger_loads.file_rows,
    ledger_loads.loaded_at,
    ledger_loads.first_occurred_at,
    ledger_loads.last_occurred_at,
    ledger_loads.open_line,
    ledger_loads.open_field,
    ledger_loads.last_label_load,
    ledger_loads.has_only_dates,
    ledger_loads.is_complete,
    ledger_loads.is_complete and not coalesce(revocations.is_revoked, false) as is_active
from ledger_loads
left join revocations on ledger_loads.load_id = revocations.load_id
