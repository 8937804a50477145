{{ config(materialized='ephemeral') }}

{% set windows = label_windows() %}
{% set horizon = windows | list | last %}

with

changes as (
    select
        case steps.number
            when 0 then labels.known_at
            {% for seconds in windows.values() %}
                when {{ loop.index }} then {{ label_counts_until(seconds) }}
            {% endfor %}
        end as changed_at,
        {% for window, seconds in windows.items() %}
            case
                when labels.known_at >= {{ label_counts_until(seconds) }} then 0
                when steps.number = 0 then 1
                when steps.number = {{ loop.index }} then -1
                else 0
            end as labels_{{ window }},
        {% endfor %}
        labels.*
    from {{ ref('int_slice_labels') }} as labels
    cross join {{ numbers(windows | length + 1) }} as steps
)

select
    {% for key in entities().values() %}
        {{ adapter.quote(key) }},
    {% endfor %}
    changed_at,
    {% for window in windows %}
        labels_{{ window }},
        case when is_fraud then labels_{{ window }} else 0 end as frauds_{{ window }},
    {% endfor %}
    case when is_fraud then labels_{{ horizon }} * amount_units end as fraud_units,
    case when not is_fraud then labels_{{ horizon }} * amount_units end as legitimate_units,
    case when labels_{{ horizon }} = 1 and is_fraud then occurred_second end as fraud_second,
    case when labels_{{ horizon }} = 1 and not is_fraud then occurred_second end as legitimate_second
from changes
where changed_at < (select max(latest.occurred_at) from {{ ref('int_slice_transactions') }} as latest)
