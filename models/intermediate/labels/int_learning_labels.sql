{{ config(materialized='view') }}

{{ learning_labels(ref('int_labelled_transactions')) }}
