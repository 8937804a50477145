with

transactions as (
    select
        labelled.arrival_order,
        labelled.load_number,
        labelled.occurred_at,
        undecided.arrival_order is not null as is_undecided
    from {{ ref('int_labelled_transactions') }} as labelled
    left join {{ ref('int_undecided_rows') }} as undecided on labelled.arrival_order = undecided.arrival_order
),

assigned as (
    select
        transactions.*,
        turns.model_version
    from transactions
    inner join {{ ref('int_model_turns') }} as turns on transactions.load_number = turns.load_number
    inner join {{ ref('int_scoring_versions') }} as scoring on turns.model_version = scoring.model_version
    inner join {{ ref('int_standing_models') }} as bases on turns.base_version = bases.model_version
    where
        (transactions.is_undecided or transactions.occurred_at >= bases.validation_starts_at)
        and not (transactions.is_undecided and turns.model_version = {{ var('fraud_model_version') }})
    union all
    select
        *,
        {{ var('fraud_model_version') }} as model_version
    from transactions
    where is_undecided and {{ var('fraud_model_version') }} <> 0
),

unscored as (
    {{ not_yet_in(source('fraud_history', 'prediction_ledger'), 'assigned', ['model_version']) }}
)

select
    unscored.arrival_order,
    unscored.model_version,
    case
        when versions.is_refit and unscored.load_number <= versions.last_load_number then 'train'
        else {{ split_of('unscored', 'versions') }}
    end as split
from unscored
inner join {{ ref('int_standing_models') }} as versions
    on unscored.model_version = versions.model_version and versions.can_decide
