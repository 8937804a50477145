{{ config(materialized='view') }}

{#- render() keeps --empty from hiding the loads, which would then be numbered again from 1. -#}
{{ ledger_loads(
    source('fraud_history', 'transaction_ledger').render(),
    source('fraud_history', 'label_ledger').render(),
    ref('revocation_ledger').render()
) }}
