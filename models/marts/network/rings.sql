with

members as (
    select * from {{ ref('int_ring_accounts') }}
),

uses as (
    select
        members.ring_id,
        uses.*
    from {{ ref('int_shared_attributes') }} as uses
    inner join members on uses.account_id = members.account_id
),

-- Each linked pair appears twice, once from each end.
pairs as (
    select
        uses.ring_id,
        bool_or(uses.is_personal) as is_personal
    from uses
    inner join uses as partners
        on
            uses.ring_id = partners.ring_id
            and uses.attribute_kind = partners.attribute_kind
            and uses.attribute_value = partners.attribute_value
            and uses.account_id <> partners.account_id
    group by uses.ring_id, uses.account_id, partners.account_id
),

links as (
    select
        ring_id,
        count(*) as link_ends,
        {{ count_where('is_personal') }} as personal_link_ends
    from pairs
    group by ring_id
),

attributes as (
    select
        ring_id,
        count(*) as shared_attributes,
        {{ count_where('is_personal') }} as personal_attributes
    from {{ ref('ring_attributes') }}
    group by ring_id
),

-- A burst on one account in one day is one piece of evidence, not several.
usual as (
    select
        count(distinct case
            when transactions.is_fraud
                then transactions.account_id || ' ' || cast(cast(transactions.occurred_local_at as date) as string)
        end) / nullif({{ count_where('transactions.is_at_risk') }}, 0) as fraud_day_rate
    from {{ ref('int_labelled_transactions') }} as transactions
    cross join {{ ref('int_clock') }} as clock
    where
        transactions.account_id is not null
        and transactions.occurred_at > {{ add_seconds('clock.last_occurred_at', -86400 * var('fraud_ring_days')) }}
),

totals as (
    select
        members.ring_id,
        count(*) as accounts,
        {{ count_where('members.known_frauds > 0') }} as flagged_accounts,
        {{ count_where('members.known_frauds = 0') }} as unflagged_accounts,
        cast(sum(members.transactions) as bigint) as transactions,
        cast(sum(members.known_frauds) as bigint) as known_frauds,
        sum(members.known_fraud_amount) as known_fraud_amount,
        sum(members.exposure) as exposure,
        min(members.first_seen_at) as first_seen_at,
        max(members.last_seen_at) as last_seen_at,
        {{ surprise('sum(members.fraud_days)', 'sum(members.labelled_transactions) * max(usual.fraud_day_rate)') }}
            as fraud_surprise
    from members
    cross join usual
    group by members.ring_id
),

judged as (
    select
        totals.*,
        {{ ratio('links.link_ends', 'totals.accounts * (totals.accounts - 1)') }} as density,
        {{ ratio('links.personal_link_ends', 'totals.accounts') }} as mean_partners,
        coalesce(attributes.shared_attributes, 0) as shared_attributes,
        coalesce(attributes.personal_attributes, 0) as personal_attributes,
        -- At this bar, chance marks any ring at all in under one warehouse in twenty.
        totals.flagged_accounts >= 2 and totals.fraud_surprise >= ln(20 * count(*) over ()) as has_excess_fraud,
        coalesce(
            attributes.personal_attributes >= 2
            and links.personal_link_ends > totals.accounts * {{ var('fraud_household_accounts') - 1 }},
            false
        ) as is_beyond_household
    from totals
    left join links on totals.ring_id = links.ring_id
    left join attributes on totals.ring_id = attributes.ring_id
)

select
    cast(row_number() over (
        order by
            (has_excess_fraud or is_beyond_household) desc,
            case when has_excess_fraud or is_beyond_household then round(exposure, 6) end desc,
            fraud_surprise desc,
            mean_partners desc,
            ring_id asc
    ) as bigint) as ring_rank,
    *,
    has_excess_fraud or is_beyond_household as is_suspicious
from judged
