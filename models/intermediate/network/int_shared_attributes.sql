-- The features keep every core busy and the steps after them do not, so the network waits for those.
-- depends_on: {{ ref('int_features') }} {{ ref('int_clock') }}

{% set linking = linking_attributes() %}

with

-- Most uses are of hubs, and the last day alone shows the large ones.
{% for name in linking %}
    hubs_{{ loop.index }} as (
        select latest.{{ adapter.quote(name) }} as attribute_code
        from {{ ref('int_keyed_transactions') }} as latest
        inner join {{ ref('int_clock') }} as clock
            on latest.occurred_at > {{ add_seconds('clock.last_occurred_at', -86400) }}
        group by latest.{{ adapter.quote(name) }}
        having count(distinct latest.account) > {{ var('fraud_hub_accounts') }}
    ),
{% endfor %}

uses as (
    select
        '' as attribute_kind,
        0 as attribute_code,
        arrival_order
    from {{ ref('int_keyed_transactions') }}
    where false
    {% for name in linking %}
        {% set attribute = 'recent.' ~ adapter.quote(name) %}
        union all
        select
            {{ text(name) }} as attribute_kind,
            {{ attribute }} as attribute_code,
            max(recent.arrival_order) as arrival_order
        from {{ ref('int_keyed_transactions') }} as recent
        inner join {{ ref('int_clock') }} as clock
            on recent.occurred_at > {{ add_seconds('clock.last_occurred_at', -86400 * var('fraud_ring_days')) }}
        anti join hubs_{{ loop.index }} as hubs on {{ attribute }} = hubs.attribute_code
        where recent.account is not null and {{ attribute }} is not null
        group by recent.account, {{ attribute }}
    {% endfor %}
),

shared as (
    select
        attribute_code,
        count(*) as accounts
    from uses
    group by attribute_code
    having count(*) between 2 and {{ var('fraud_hub_accounts') }}
)

-- The last use of each has the texts that the codes stand for.
select
    transactions.account_id,
    uses.attribute_kind,
    case uses.attribute_kind
        {% for name, column in linking.items() %}
            when {{ text(name) }} then transactions.{{ adapter.quote(column) }}
        {% endfor %}
        when '' then ''
    end as attribute_value,
    shared.accounts,
    -- Strangers share an IP address at work or in a cafe; they seldom share a phone.
    uses.attribute_kind <> 'ip_address' as is_personal
from uses
inner join shared on uses.attribute_code = shared.attribute_code
inner join {{ ref('stg_transactions') }} as transactions on uses.arrival_order = transactions.arrival_order
