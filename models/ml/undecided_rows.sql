{% set decided = [ref('served_decisions'), stored('decision_ledger')] | select | list %}

select transactions.arrival_order
from {{ ref('labelled_transactions') }} as transactions
where
    {% for decisions in decided %}
        {{ 'and' if not loop.first }} not exists (
            select 1 from {{ decisions }} as decisions
            where decisions.arrival_order = transactions.arrival_order
        )
    {% endfor %}
