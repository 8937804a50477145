{{ config(materialized='incremental', incremental_strategy=append_days()) }}

{% set due = due_days() %}

with

changes as (
    select changes.* from {{ ref('int_label_changes') }} as changes
    cross join {{ ref('int_due_days') }} as due
    where
        {{ is_new_day('changes.changed_at') }}
        -- The next transactions would bring labels for the days ahead, and so undo their totals.
        and changes.changed_at < {{ due.last_date }} + 1
)

{{ daily_totals('changes', ['_due_date', 'feature_date'], grains(label_aggregates(), ['label'])) }}
