{{ config(materialized='by_day') }}
-- depends_on: {{ ref('feature_days') }}

with

fraud_spans as (
    select
        account_id,
        {{ label_snapshot_dates() }}
    from {{ ref('slice_labels') }}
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
        select distinct
            {{ text(name ~ ':') }} || {{ adapter.quote(column) }} as shared_value,
            account_id,
            cast(occurred_at as date) as used_date
        from {{ ref('slice_transactions') }}
        where
            {{ 'true' if linking_attributes() else 'false' }}
            and account_id is not null and {{ adapter.quote(column) }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

-- Only an attribute that some defrauded account used can link anyone to fraud.
suspect_uses as (
    select
        uses.*,
        lead(uses.used_date) over (partition by uses.shared_value, uses.account_id order by uses.used_date) as next_date
    from uses
    where uses.shared_value in (
        select touched.shared_value from uses as touched
        inner join fraud_spans on touched.account_id = fraud_spans.account_id
    )
),

holders as (
    select
        suspect_uses.shared_value,
        suspect_uses.account_id,
        suspect_uses.used_date + days.number + 1 as feature_date
    from suspect_uses
    inner join {{ numbers(var('fraud_horizon_days') - 1) }} as days
        on suspect_uses.used_date + days.number < coalesce(suspect_uses.next_date, date '9999-01-01')
),

links as (
    select
        holders.feature_date,
        holders.account_id,
        count(*) over sharing as accounts,
        count(fraud_days.account_id) over sharing
        - case when fraud_days.account_id is null then 0 else 1 end as fraud_accounts
    from holders
    left join fraud_days
        on holders.account_id = fraud_days.account_id and holders.feature_date = fraud_days.feature_date
    where holders.feature_date >= {{ first_day() }}
    window sharing as (partition by holders.shared_value, holders.feature_date)
)

select
    feature_date,
    account_id,
    max(fraud_accounts) as fraud_accounts
from links
where fraud_accounts > 0 and accounts <= {{ var('fraud_hub_accounts') }}
group by feature_date, account_id
