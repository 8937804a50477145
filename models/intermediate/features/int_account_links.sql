{{ config(materialized='by_day') }}
-- depends_on: {{ ref('int_feature_days') }}

with

fraud_spans as (
    select
        account_id,
        {{ label_snapshot_dates() }}
    from {{ ref('int_slice_labels') }}
    where is_fraud
),

fraud_days as (
    select distinct
        fraud_spans.account_id,
        fraud_spans.first_date + days.number as feature_date
    from fraud_spans
    inner join {{ numbers(lookback_days()) }} as days
        on fraud_spans.first_date + days.number <= fraud_spans.last_date
),

uses as (
    {% for name, column in (linking_attributes() or {'account': 'account_id'}).items() %}
        {% set attribute = adapter.quote(column) %}
        select distinct
            {{ text(name ~ ':') }} || transactions.{{ attribute }} as shared_value,
            transactions.account_id,
            cast(transactions.occurred_at as date) as used_date
        from {{ ref('int_slice_transactions') }} as transactions
        where
            {{ 'true' if linking_attributes() else 'false' }}
            and transactions.account_id is not null
            -- Only an attribute that some defrauded account used can link anyone to fraud.
            and transactions.{{ attribute }} in (
                select touched.{{ attribute }} from {{ ref('int_slice_transactions') }} as touched
                where touched.account_id in (select fraud_spans.account_id from fraud_spans)
            )
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

counted_uses as (
    select
        *,
        row_number() over (partition by shared_value, used_date order by account_id) as day_place,
        min(account_id) over (partition by shared_value) < max(account_id) over (partition by shared_value) as is_shared
    from uses
),

-- One account too many in a day makes a hub for as long as that day counts, so the rest of them can go.
shared_uses as (
    select
        shared_value,
        account_id,
        used_date,
        lead(used_date) over (partition by shared_value, account_id order by used_date) as next_date
    from counted_uses
    where is_shared and day_place <= {{ var('fraud_hub_accounts') + 1 }}
),

held as (
    select
        shared_uses.shared_value,
        shared_uses.account_id,
        shared_uses.used_date + days.number + 1 as feature_date
    from shared_uses
    inner join {{ numbers(var('fraud_horizon_days') - 1) }} as days
        on shared_uses.used_date + days.number < coalesce(shared_uses.next_date, date '9999-01-01')
),

holders as (
    select
        held.*,
        case when fraud_days.account_id is null then 0 else 1 end as own_fraud
    from held
    left join fraud_days on held.account_id = fraud_days.account_id and held.feature_date = fraud_days.feature_date
    where held.feature_date >= {{ first_day() }}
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
    holders.feature_date,
    holders.account_id,
    max(links.fraud_accounts - holders.own_fraud) as fraud_accounts
from holders
inner join links on holders.shared_value = links.shared_value and holders.feature_date = links.feature_date
where links.fraud_accounts > holders.own_fraud
group by holders.feature_date, holders.account_id
