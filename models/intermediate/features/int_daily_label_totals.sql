{{ config(materialized='incremental', incremental_strategy=append_days()) }}

with

changes as (
    select * from {{ ref('int_label_changes') }}
    where
        {{ is_new_day('changed_at') }}
        -- The next transactions would bring labels for the days ahead, and so undo their totals.
        and feature_date <= (select max(due.last_date) from {{ ref('int_due_days') }} as due)
)

{{ daily_totals('changes', ['_due_date', 'feature_date'], grains(label_aggregates(), ['label'])) }}
