with

loads as (
    {{ ledger_loads(ref('transaction_ledger'), ref('label_ledger'), ref('revocation_ledger')) }}
),

contents as (
    {% for kind, ledger, moment in [
        ('transactions', 'transaction_ledger', 'occurred_at'), ('labels', 'label_ledger', 'reported_at'),
    ] %}
        select
            '{{ kind }}' as load_kind,
            load_number,
            min(file_name) as file_name,
            min({{ moment }}) as first_occurred_at,
            max({{ moment }}) as last_occurred_at,
            min(open_line) as open_line,
            min(open_field) as open_field,
            min(last_label_load) as last_label_load,
            {{ are_all_dates(moment) }} as has_only_dates
        from {{ ref(ledger) }}
        group by load_number
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select *  -- noqa: RF02
from loads
inner join contents using (load_kind, load_number)  -- noqa: ST07
