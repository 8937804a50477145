{{ config(materialized='view') }}
-- depends_on: {{ ref('stg_label_reports') }} {{ ref('int_label_days') }}

{#- Written out at each use, as DuckDB would otherwise store all transactions before it filters them by day. -#}
{% set transactions %}
    (
        select
            arrival_order,
            load_number,
            occurred_at,
            cast(occurred_at as date) as occurred_on,
            file_label,
            {{ add_seconds('occurred_at', label_delay_seconds()) }} as due_at
        from {{ ref('stg_transactions') }}
    ) as transactions
{% endset %}

with

-- Only the sightings that change a label. Most re-exports repeat it.
relabellings as (
    select
        repeats.first_arrival_order,
        repeats.arrival_order as label_order,
        repeats.is_fraud,
        transactions.occurred_at,
        transactions.occurred_on,
        case
            when repeats.load_number = transactions.load_number then transactions.due_at
            else greatest(transactions.due_at, loads.as_of_at)
        end as known_at,
        coalesce(
            lag(repeats.is_fraud) over (
                partition by transactions.occurred_on, transactions.occurred_at, repeats.first_arrival_order
                order by repeats.arrival_order
            ),
            transactions.file_label
        ) as label_before
    from {{ ref('stg_repeated_rows') }} as repeats
    inner join {{ transactions }}
        on
            repeats.first_arrival_order = transactions.arrival_order
            and repeats.first_occurred_at = transactions.occurred_at
    inner join {{ ref('int_load_times') }} as loads
        on repeats.load_number = loads.load_number and loads.load_kind = 'transactions'
    where repeats.is_fraud is not null
),

labels as (
    select
        arrival_order,
        occurred_at,
        occurred_on,
        file_label as is_fraud,
        due_at as known_at,
        arrival_order as label_order
    from {{ transactions }}
    where file_label is not null

    union all

    select
        first_arrival_order as arrival_order,
        occurred_at,
        occurred_on,
        is_fraud,
        known_at,
        label_order
    from relabellings
    where is_fraud is distinct from label_before

    {% if layout().labels_list_frauds_only and not silence_kinds() %}
        union all

        select
            arrival_order,
            occurred_at,
            occurred_on,
            false as is_fraud,
            due_at as known_at,
            0 as label_order
        from {{ transactions }}
        where file_label is null
    {% elif layout().labels_list_frauds_only %}
        union all

        -- Silence means legitimate from the first report that shows the feed has got that far.
        select
            silent.arrival_order,
            silent.occurred_at,
            silent.occurred_on,
            false as is_fraud,
            coalesce(silent.reported_at, days.next_report_at) as known_at,
            0 as label_order
        from (
            select
                arrival_order,
                occurred_at,
                occurred_on,
                min(reported_at) over (
                    partition by occurred_on order by due_at desc, reported_at desc nulls last
                    rows between unbounded preceding and current row
                ) as reported_at
            from (
                select
                    arrival_order,
                    occurred_at,
                    occurred_on,
                    due_at,
                    cast(null as timestamp) as reported_at
                from {{ transactions }}
                where file_label is null
                union all
                select
                    null as arrival_order,
                    null as occurred_at,
                    cast({{ add_seconds('reported_at', -label_delay_seconds()) }} as date) as occurred_on,
                    reported_at as due_at,
                    reported_at
                from {{ ref('stg_label_reports') }}
                where reported_at is not null and event_kind in {{ silence_kinds() }}
            ) as timeline
        ) as silent
        inner join {{ ref('int_label_days') }} as days on silent.occurred_on = days.occurred_on
    {% endif %}
)

select * from labels
where arrival_order is not null and known_at is not null
