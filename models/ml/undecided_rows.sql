{% set decisions = stored('decision_ledger') %}

select transactions.arrival_order
from {{ ref('labelled_transactions') }} as transactions
where
    not exists (
        select 1 from {{ ref('served_decisions') }} as served
        where served.arrival_order = transactions.arrival_order
    )
    {% if decisions %}
        and not exists (
            select 1 from {{ decisions }} as decisions
            where decisions.arrival_order = transactions.arrival_order
        )
    {% endif %}
