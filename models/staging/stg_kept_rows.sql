select
    taken_back.load_kind,
    taken_back.arrival_order,
    min(notes.load_number) as load_number
from {{ ref('stg_ledger_lines') }} as taken_back
inner join {{ ref('stg_ledger_lines') }} as notes
    on
        taken_back.load_kind = notes.load_kind
        and taken_back.arrival_order between notes.noted_from and notes.noted_through
where not taken_back.is_active and taken_back.reject_kind is null and notes.is_active and notes.reject_kind = 'known'
group by taken_back.load_kind, taken_back.arrival_order
