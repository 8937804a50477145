with

uses as (
    {% for name, column in dict(linking_attributes(), device='device_id').items() %}
        select distinct
            recent.account_id,
            {{ text(name) }} as attribute_kind,
            recent.{{ adapter.quote(column) }} as attribute_value
        from {{ ref('stg_transactions') }} as recent
        inner join {{ ref('int_clock') }} as clock
            on recent.occurred_at > {{ add_seconds('clock.last_occurred_at', -86400 * var('fraud_ring_days')) }}
        where recent.account_id is not null and recent.{{ adapter.quote(column) }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

shared as (
    select
        attribute_kind,
        attribute_value,
        count(*) as accounts
    from uses
    group by attribute_kind, attribute_value
    having count(*) between 2 and {{ var('fraud_hub_accounts') }}
)

select
    uses.*,
    shared.accounts,
    -- Strangers share an IP address at work or in a cafe; they seldom share a phone.
    uses.attribute_kind <> 'ip_address' as is_personal
from uses
inner join shared on uses.attribute_kind = shared.attribute_kind and uses.attribute_value = shared.attribute_value
