with

recent as (
    select transactions.*
    from {{ ref('stg_transactions') }} as transactions
    cross join {{ ref('int_clock') }} as clock
    where
        transactions.occurred_at > {{ add_seconds('clock.last_occurred_at', -86400 * var('fraud_ring_days')) }}
        and transactions.account_id is not null
),

uses as (
    {% for name, column in dict(linking_attributes(), device='device_id').items() %}
        select distinct
            account_id,
            {{ text(name) }} as attribute_kind,
            {{ adapter.quote(column) }} as attribute_value
        from recent
        where {{ adapter.quote(column) }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

counted as (
    select
        *,
        count(*) over (partition by attribute_kind, attribute_value) as accounts
    from uses
)

select
    account_id,
    attribute_kind,
    attribute_value,
    accounts,
    -- Strangers share an IP address at work or in a cafe; they seldom share a phone.
    attribute_kind <> 'ip_address' as is_personal
from counted
where accounts between 2 and {{ var('fraud_hub_accounts') }}
