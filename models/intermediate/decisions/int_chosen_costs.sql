{{ config(post_hook="{{ report('problem') }}") }}

{% set name = text(var('fraud_cost_model')) %}

select
    costs.*,
    case
        when costs.cost_model is null
            then 'fraud_cost_model is ' || {{ name }} || ', which is not a row of the cost_models seed.'
    end as problem
from (select {{ name }} as cost_model) as chosen
left join {{ ref('cost_models') }} as costs on chosen.cost_model = costs.cost_model
