with

decided as (
    select
        *,
        cast(occurred_local_at as date) as occurred_on,
        is_mature and is_fraud is not null as is_judged
    from {{ ref('decided_transactions') }}
    where is_out_of_sample
),

daily as (
    select
        occurred_on,
        bool_and(is_mature) and bool_or(is_judged) as is_mature,
        count(*) as transactions,
        sum(amount) as amount,
        {% for action, name in [
            ('approve', 'approved'), ('monitor', 'monitored'), ('review', 'reviewed'), ('decline', 'declined'),
        ] %}
            {{ count_where("action = '" ~ action ~ "'") }} as {{ name }},
        {% endfor %}
        {{ count_where('is_judged') }} as judged_transactions,
        {{ count_where('is_alert and not is_judged') }} as unjudged_alerts,
        {{ count_where('is_judged and is_fraud and is_alert') }} as frauds_caught,
        {{ count_where('is_judged and is_fraud and not is_alert') }} as frauds_missed,
        {{ count_where('is_judged and not is_fraud and is_alert') }} as false_alarms,
        sum(case when is_judged then amount end) as judged_amount,
        sum(case when is_judged then amount * cast(is_fraud and is_alert as integer) end) as fraud_amount_stopped,
        sum(case when is_judged then amount * cast(is_fraud and not is_alert as integer) end) as fraud_amount_lost
    from decided
    group by occurred_on
),

-- Rows that tie on a score cross a threshold together.
steps as (
    select
        occurred_on,
        fraud_probability,
        {{ count_where('is_fraud') }} as frauds,
        {{ count_where('not is_fraud') }} as legitimate
    from decided
    where is_judged and fraud_probability is not null
    group by occurred_on, fraud_probability
),

curves as (
    select
        *,
        sum(frauds) over at_or_above as frauds_above,
        sum(legitimate) over at_or_above as legitimate_above
    from steps
    window at_or_above as (
        partition by occurred_on order by fraud_probability desc rows between unbounded preceding and current row
    )
),

ranking as (
    select
        occurred_on,
        {{ ratio('sum(1e0 * frauds * frauds_above / (frauds_above + legitimate_above))', 'sum(frauds)') }}
            as average_precision,
        {{ ratio('sum(legitimate * (frauds_above - frauds / 2e0))', 'sum(frauds) * sum(legitimate)') }} as roc_auc
    from curves
    group by occurred_on
)

select
    daily.occurred_on,
    daily.is_mature,
    daily.transactions,
    daily.amount,
    daily.approved,
    daily.monitored,
    daily.reviewed,
    daily.declined,
    {{ ratio('daily.reviewed + daily.declined', 'daily.transactions') }} as alert_rate,
    daily.judged_transactions,
    daily.judged_amount,
    daily.unjudged_alerts,
    {% for name in ['frauds_caught', 'frauds_missed', 'false_alarms'] %}
        case when daily.judged_transactions > 0 then daily.{{ name }} end as {{ name }},
    {% endfor %}
    {{ ratio('daily.frauds_caught', 'daily.frauds_caught + daily.false_alarms') }} as alert_precision,
    {{ ratio('daily.frauds_caught', 'daily.frauds_caught + daily.frauds_missed') }} as fraud_recall,
    ranking.average_precision,
    ranking.roc_auc,
    2 * ranking.roc_auc - 1 as gini,
    10000 * {{ ratio('daily.fraud_amount_stopped + daily.fraud_amount_lost', 'daily.judged_amount') }}
        as fraud_basis_points,
    daily.fraud_amount_stopped,
    daily.fraud_amount_lost,
    {{ total_cost(
        'costs', 'daily.frauds_missed', 'daily.fraud_amount_lost', 'daily.false_alarms',
        'daily.frauds_caught + daily.false_alarms'
    ) }} as total_cost,
    {{ net_savings('costs', 'daily.frauds_caught', 'daily.fraud_amount_stopped', 'daily.false_alarms') }} as net_savings
from daily
cross join {{ ref('chosen_costs') }} as costs
left join ranking on daily.occurred_on = ranking.occurred_on
