{{ config(materialized='ephemeral') }}

{% set chosen = layout() %}
{% set horizon = day_windows() | list | last %}
{% set steps = {
    'amount_features': true,
    'activity_features': chosen.account or chosen.counterparty or chosen.device,
    'label_features': entities(),
    'habit_features': chosen.account,
    'travel_features': chosen.account and chosen.latitude,
}.items() | selectattr(1) | map('first') | list %}
{% set derived = {
    'amount_to_usual': ratio('amount', ratio('account_spend_' ~ horizon, 'account_transactions_' ~ horizon)),
    'amount_to_usual_legitimate': ratio('amount', 'usual_legitimate_amount'),
    'device_others_transactions_' ~ horizon: 'device_transactions_' ~ horizon ~ ' - device_uses',
    'linked_fraud_accounts': 'coalesce(account_links.fraud_accounts, 0)',
} %}
{% for window in day_windows() %}
    {% do derived.update({
        'peak_to_usual_legitimate_' ~ window: ratio('peak_amount_' ~ window, 'usual_legitimate_amount')
    }) %}
{% endfor %}
{% for name in chosen.signals | list + chosen.categories | list %}
    {% do derived.update({name: 'row_features.' ~ adapter.quote(name)}) %}
{% endfor %}
{% for name in chosen.categories %}
    {% set rate = 'coalesce(rates_' ~ loop.index ~ '.fraud_rate, overall.fraud_rate)' %}
    {% do derived.update({name ~ '_fraud_rate': rate}) %}
{% endfor %}
{% for name in clock_features() if name not in derived %}
    {% do derived.update({name: 'case when row_features.has_clock_time then ' ~ name ~ ' end'}) %}
{% endfor %}

select
    row_features.arrival_order,
    row_features.transaction_id,
    row_features.occurred_at,
    row_features.account_id,
    row_features.counterparty_id,
    row_features.device_id,
    row_features.ip_address,
    {% for name in feature_list() %}
        {{ derived[name] ~ ' as ' ~ adapter.quote(name) if name in derived else adapter.quote(name) }},
    {% endfor %}
    row_features.feature_date
from {{ ref('int_row_features') }} as row_features
{% for step in steps %}
    left join {{ ref('int_' ~ step) }} as {{ step }} on row_features.arrival_order = {{ step }}.arrival_order
{% endfor %}
left join {{ ref('int_account_links') }} as account_links
    on row_features.feature_date = account_links.feature_date and row_features.account_id = account_links.account_id
left join {{ ref('int_category_rates') }} as overall
    on row_features.feature_date = overall.feature_date and overall.category_name = ''
{% for name in chosen.categories %}
    {% set rates = 'rates_' ~ loop.index %}
    left join {{ ref('int_category_rates') }} as {{ rates }}
        on
            row_features.feature_date = {{ rates }}.feature_date
            and {{ rates }}.category_name = {{ text(name) }}
            and coalesce(row_features.{{ adapter.quote(name) }}, '') = {{ rates }}.category_value
{% endfor %}
