{{ config(materialized='ephemeral') }}

select * from {{ ref('study_ledger') }}  -- noqa: AM04
where model_version in (select versions.model_version from {{ ref('int_standing_models') }} as versions)
