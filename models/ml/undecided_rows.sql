{% set decisions = stored('decision_ledger') %}

select transactions.arrival_order
from {{ ref('labelled_transactions') }} as transactions
{% if decisions %}
    where not exists (
        select 1 from {{ decisions }} as decisions
        where decisions.arrival_order = transactions.arrival_order
    )
{% endif %}
