{#- A query for when a split starts. `room` has the time that it ends before, and the most_rows that it may take. It takes
    fewer where 14 days, or the longer time that holds 30 frauds, is enough. Rows that tie are never parted. -#}
{% macro split_start(room) -%}
    {%- set mature, ends_at = ref('int_mature_transactions'), '(select max(ends_at) from ' ~ room ~ ')' -%}
    with

    -- Counted back from the latest row of all, this one is the first for which there is no room.
    overflow as (
        select max(most_rows) + 1 + (select count(*) from {{ mature }} where occurred_at >= {{ ends_at }}) as place
        from {{ room }}
    ),

    days as (
        select occurred_on, sum(row_count) as day_rows, sum(sum(row_count)) over (order by occurred_on desc) as last_place
        from {{ ref('int_daily_volumes') }}
        where is_judged
        group by occurred_on
    ),

    overflow_day as (
        select days.occurred_on, overflow.place - days.last_place + days.day_rows as place
        from days
        inner join overflow on overflow.place between days.last_place - days.day_rows + 1 and days.last_place
    ),

    bounds as (
        select occurred_at + interval '1' microsecond as earliest_at
        from (
            select occurred_at, place, row_number() over (order by occurred_at desc) as recency
            from {{ mature }} as transactions
            inner join overflow_day on transactions.occurred_on = overflow_day.occurred_on
        ) as of_that_day
        where recency = place
        union all
        select least(occurred_at, {{ add_seconds(ends_at, -14 * 86400) }}) as earliest_at
        from (
            select occurred_at, row_number() over (order by occurred_at desc) as recency
            from {{ mature }}
            where is_fraud and occurred_at < {{ ends_at }}
        ) as frauds
        where recency = 30
    )

    select min(occurred_at) as starts_at
    from {{ mature }}
    where
        occurred_at < {{ ends_at }}
        and occurred_at >= (select coalesce(max(earliest_at), timestamp '0001-01-01 00:00:00') from bounds)
{%- endmacro %}


{#- What a row was to a model, or to a plan for one. One that was loaded after training is live here, and reported_split
    tells apart those dated before the end of the model's data. -#}
{% macro split_of(transaction, plan) -%}
    case
        when {{ transaction }}.load_number > {{ plan }}.last_load_number then 'live'
        when {{ transaction }}.occurred_at > {{ plan }}.test_ends_at then 'live'
        when {{ transaction }}.occurred_at >= {{ plan }}.test_starts_at then 'test'
        when {{ transaction }}.occurred_at >= {{ plan }}.gap_starts_at then 'gap'
        when {{ transaction }}.occurred_at >= {{ plan }}.validation_starts_at then 'validation'
        else 'train'
    end
{%- endmacro %}


{#- A model has seen what came after a row of late history, so that row cannot judge it. -#}
{% macro reported_split(split, occurred_at, version) -%}
    case when {{ split }} = 'live' and {{ occurred_at }} <= coalesce({{ version }}.data_ends_at, {{ version }}.test_ends_at)
        then 'backfill' else {{ split }} end
{%- endmacro %}
