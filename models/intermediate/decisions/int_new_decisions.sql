with

-- A transaction whose first load was taken back, but which another file also brought, keeps its decision.
carried as (
    select
        kept.arrival_order,
        kept.transaction_id,
        kept.amount,
        {% for column in decision_columns() %}
            earlier.{{ column }},
        {% endfor %}
        earlier.split,
        row_number() over (partition by kept.arrival_order order by earlier.arrival_order) as place
    from {{ ref('stg_loads') }} as loads
    inner join {{ ref('transaction_ledger') }} as gone on loads.load_id = gone.load_id
    inner join {{ source('fraud_history', 'decision_ledger') }} as earlier on gone.arrival_order = earlier.arrival_order
    inner join {{ ref('int_standing_models') }} as versions on earlier.model_version = versions.model_version
    inner join {{ ref('stg_readable_rows') }} as kept
        on gone.transaction_id = kept.transaction_id and gone.content_digest = kept.content_digest
    inner join {{ ref('int_undecided_rows') }} as undecided on kept.arrival_order = undecided.arrival_order
    where not loads.is_active and versions.can_decide
)

{% set columns = (['arrival_order', 'transaction_id', 'amount'] + decision_columns() | list + ['split']) | join(', ') %}
select {{ columns }} from carried
where place = 1
union all
select {{ columns }} from {{ ref('int_decision_policy') }}
where arrival_order not in (select carried.arrival_order from carried)
