{{ config(materialized='incremental', incremental_strategy=append_days()) }}

{% set horizon, linking = var('fraud_horizon_days'), linking_attributes() | list %}
{% set new_date = 'case when ' ~ is_new_day('used_date') ~ ' then used_date end' %}

with

-- A fraud counts from the midnight after it is learned, on each day that lies wholly within its horizon.
fraud_spans as (
    select
        {{ 'transactions.account' if linking else '0' }} as account,
        cast(labels.known_at as date) + 1 as first_date,
        cast(least(
            labels.superseded_at, {{ add_seconds('labels.occurred_at', label_delay_seconds() + (horizon - 1) * 86400) }}
        ) as date) as last_date
    from {{ ref('int_label_history') }} as labels
    inner join {{ ref('int_keyed_transactions') }} as transactions on labels.arrival_order = transactions.arrival_order
    where labels.is_fraud and {{ is_new_day('labels.occurred_at', lookback_days()) }}
),

fraud_days as (
    select distinct
        fraud_spans.account,
        fraud_spans.first_date + days.number as feature_date
    from fraud_spans
    inner join {{ numbers(lookback_days()) }} as days
        on fraud_spans.first_date + days.number <= fraud_spans.last_date
),

-- No two attributes have the same code, as it is made from their name too.
uses as (
    select
        0 as shared_value,
        0 as account,
        feature_date as used_date
    from {{ ref('int_daily_totals') }}
    where false
    {% for name in linking %}
        {% set attribute, grain = adapter.quote(name), text(['account', name] | sort | join(',')) %}
        union all
        select
            totals.{{ attribute }} as shared_value,
            totals.account,
            totals.feature_date as used_date
        from {{ ref('int_daily_totals') }} as totals
        where
            totals._grain = {{ grain }}
            and totals.account is not null
            and {{ is_new_day('totals.feature_date', horizon) }}
            -- Only an attribute that some defrauded account used can link anyone to fraud.
            and totals.{{ attribute }} in (
                select touched.{{ attribute }} from {{ ref('int_daily_totals') }} as touched
                where
                    touched._grain = {{ grain }}
                    and {{ is_new_day('touched.feature_date', horizon) }}
                    and touched.account in (select fraud_spans.account from fraud_spans)
            )
    {% endfor %}
),

-- One account too many makes a hub for as long as the earliest of them counts, so the uses before that can go.
crowded_days as (
    select
        shared_value,
        used_date
    from uses
    where not {{ is_new_day('used_date') }}
    group by shared_value, used_date
    having count(*) > {{ var('fraud_hub_accounts') }}
),

hubs as (
    select
        shared_value,
        max(used_date) as crowded_date
    from crowded_days
    group by shared_value
),

-- Of an account's uses before the first new day, only the last one matters.
last_uses as (
    select
        uses.shared_value,
        uses.account,
        max(uses.used_date) as used_date,
        {{ new_date }} as new_date
    from uses
    left join hubs on uses.shared_value = hubs.shared_value
    where coalesce(uses.used_date >= hubs.crowded_date, true)
    group by uses.shared_value, uses.account, {{ new_date }}
),

placed_uses as (
    select
        *,
        row_number() over (partition by shared_value, new_date order by used_date desc, account asc) as day_place
    from last_uses
),

counted_uses as (
    select
        *,
        min(account) over (partition by shared_value) < max(account) over (partition by shared_value) as is_shared
    from placed_uses
    where day_place <= {{ var('fraud_hub_accounts') + 1 }}
),

shared_uses as (
    select
        shared_value,
        account,
        used_date,
        lead(used_date) over (partition by shared_value, account order by used_date) as next_date
    from counted_uses
    where is_shared
),

held as (
    select
        shared_uses.shared_value,
        shared_uses.account,
        shared_uses.used_date + days.number + 1 as feature_date
    from shared_uses
    inner join {{ numbers(horizon - 1) }} as days
        on shared_uses.used_date + days.number < coalesce(shared_uses.next_date, date '9999-01-01')
),

holders as (
    select
        held.*,
        case when fraud_days.account is null then 0 else 1 end as own_fraud
    from held
    left join fraud_days on held.account = fraud_days.account and held.feature_date = fraud_days.feature_date
    where {{ is_new_day('held.feature_date') }}
),

links as (
    select
        shared_value,
        feature_date,
        cast(sum(own_fraud) as bigint) as fraud_accounts
    from holders
    group by shared_value, feature_date
    having sum(own_fraud) > 0 and count(*) <= {{ var('fraud_hub_accounts') }}
)

select
    holders.account,
    max(links.fraud_accounts - holders.own_fraud) as fraud_accounts,
    holders.feature_date
from holders
inner join links on holders.shared_value = links.shared_value and holders.feature_date = links.feature_date
where links.fraud_accounts > holders.own_fraud
group by holders.feature_date, holders.account
