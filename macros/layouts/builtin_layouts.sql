{#- Each is written as a user would write their own, and only the chosen one is parsed. -#}
{% macro builtin_layouts() %}

{% set principal_components %}
signals: [V1, V2, V3, V4, V5, V6, V7, V8, V9, V10, V11, V12, V13, V14,
  V15, V16, V17, V18, V19, V20, V21, V22, V23, V24, V25, V26, V27, V28]
products: [[v17, v14], [v14, v12]]
ratios: [[v17, amount]]
{% endset %}

{% set demo %}
is_simulated: true
id: transaction_id
time: occurred_at
amount: amount
label: is_fraud
label_delay_days: 7
account: account_id
counterparty: counterparty_id
device: device_id
ip_address: ip_address
place: place
latitude: latitude
longitude: longitude
categories: [channel, merchant_category]
{{ principal_components }}
{% endset %}

{% set ulb %}
time: Time
time_unit: seconds
time_origin: '2013-09-01'  # nominal: the file has no clock time
amount: Amount
label: Class
label_delay_days: 0
{{ principal_components }}
{% endset %}

{% set handbook %}
# Left out: TX_FRAUD_SCENARIO gives the label away.
is_simulated: true
id: TRANSACTION_ID
time: TX_DATETIME
amount: TX_AMOUNT
label: TX_FRAUD
label_delay_days: 7
account: CUSTOMER_ID
counterparty: TERMINAL_ID
{% endset %}

{% set payments %}
# Left out: fraud_type gives the label away.
is_simulated: true
id: transaction_id
time: timestamp
amount: amount
label: is_fraud
label_delay_days: 7
account: sender_account
counterparty: receiver_account
device: device_hash
ip_address: ip_address
place: location
categories: [transaction_type, merchant_category, device_used, payment_channel]
signals: [time_since_last_transaction, spending_deviation_score, velocity_score, geo_anomaly_score]
{% endset %}

{% set sparkov %}
# Left out: the cardholder's name, address, gender, job and date of birth.
is_simulated: true
id: trans_num
time: trans_date_trans_time
amount: amt
label: is_fraud
label_delay_days: 7
account: cc_num
card_numbers: [cc_num]
counterparty: merchant
latitude: merch_lat
longitude: merch_long
categories: {merchant_category: category}
signals: {city_population: city_pop}
{% endset %}

{% set paysim %}
# Left out: isFlaggedFraud and the balances after the transaction are not known when deciding.
is_simulated: true
time: step
time_unit: hours
time_origin: '2017-01-01'  # nominal: the file has no clock time
amount: amount
label: isFraud
label_delay_days: 1  # nominal: a victim sees an emptied wallet within a day
account: nameOrig
counterparty: nameDest
categories: {transaction_type: type}
signals: {sender_balance: oldbalanceOrg, receiver_balance: oldbalanceDest}
ratios: [[sender_balance, amount]]
{% endset %}

{{ return({
    'demo': demo, 'ulb': ulb, 'handbook': handbook, 'payments': payments, 'sparkov': sparkov, 'paysim': paysim,
}) }}
{% endmacro %}
