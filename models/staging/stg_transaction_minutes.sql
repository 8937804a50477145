{{ config(
    materialized='incremental',
    incremental_strategy='insert_overwrite' if target.type == 'spark' else 'delete+insert',
    unique_key='stored_load_number'
) }}

with

-- A load's rows never change. Which of them count depends on these alone.
exceptions as (
    {% for model, facts in [('stg_repeated_rows', '1'), ('stg_cut_rows', '2'), ('stg_kept_rows', '3, load_number')] %}
        select
            {{ load_of('arrival_order') }} as load_number,
            {{ row_digest('arrival_order, ' ~ facts) }} as digest
        from {{ ref(model) }}
        {{ 'union all' if not loop.last else "where load_kind = 'transactions'" }}
    {% endfor %}
),

loads as (
    select
        loads.load_number,
        md5(concat_ws(
            ' ', '{{ project_digest() }}', {{ row_digest('loads.load_number, loads.load_revision, loads.is_active') }},
            bit_xor(exceptions.digest)
        )) as load_digest
    from {{ ref('stg_loads') }} as loads
    left join exceptions on loads.load_number = exceptions.load_number
    where loads.load_kind = 'transactions'
    group by loads.load_number, loads.load_revision, loads.is_active
),

changed as (
    select loads.* from loads
    where {{ is_new('loads', ['load_digest']) }}
),

minutes as (
    select
        {{ load_of('arrival_order') }} as stored_load_number,
        load_number,
        min(occurred_at) as first_occurred_at,
        max(occurred_at) as last_occurred_at,
        count(*) as transactions,
        bit_xor({{ row_digest('arrival_order') }}) as arrivals_digest,
        bit_xor({{ row_digest('arrival_order, occurred_at') }}) as digest
    from {{ ref('stg_transactions') }}
    where arrival_order >= (select cast(min(changed.load_number) as bigint) << 32 from changed)
    group by {{ load_of('arrival_order') }}, load_number, date_trunc('minute', occurred_at)
)

-- A load of which nothing counts gets a row of nulls, which takes the place of its earlier rows.
select
    minutes.load_number,
    minutes.first_occurred_at,
    minutes.last_occurred_at,
    minutes.transactions,
    minutes.arrivals_digest,
    minutes.digest,
    changed.load_digest,
    changed.load_number as stored_load_number
from changed
left join minutes on changed.load_number = minutes.stored_load_number
