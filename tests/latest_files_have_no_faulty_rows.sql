-- Warns of faults in the files loaded last. Older ones stay in rejected_rows, but do not warn for ever.
{{ config(severity='warn') }}

with

loads as (
    select
        load_id,
        loaded_at = max(loaded_at) over (partition by load_kind) as is_latest
    from {{ ref('load_audit') }}
    where status = 'active'
)

select
    rejected.file_name,
    rejected.line_number,
    rejected.reason
from {{ ref('rejected_rows') }} as rejected
inner join loads on rejected.load_id = loads.load_id
where loads.is_latest and rejected.reason_kind in ('unreadable', 'future', 'conflict')
