{% macro builtin_layouts() %}
{% set layouts %}
demo:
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
  signals: [{% for number in range(1, 29) %}V{{ number }}, {% endfor %}]
  products: [[v17, v14], [v14, v12]]
  ratios: [[v17, amount]]

ulb:
  time: Time
  time_unit: seconds
  time_origin: '2013-09-01'  # nominal: the file has no clock time
  amount: Amount
  label: Class
  signals: [{% for number in range(1, 29) %}V{{ number }}, {% endfor %}]
  products: [[v17, v14], [v14, v12]]
  ratios: [[v17, amount]]

handbook:
  is_simulated: true
  id: TRANSACTION_ID
  time: TX_DATETIME
  amount: TX_AMOUNT
  label: TX_FRAUD
  label_delay_days: 7
  account: CUSTOMER_ID
  counterparty: TERMINAL_ID
{% endset %}
{{ return(fromyaml(layouts)) }}
{% endmacro %}
