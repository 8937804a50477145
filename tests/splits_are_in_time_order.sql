-- Each version's splits follow one another, and every scored row lies within the dates of the split that it carries.
select
    versions.model_version,
    scored.split
from {{ ref('int_scored_transactions') }} as scored
inner join {{ ref('int_standing_models') }} as versions on scored.model_version = versions.model_version
where
    {{ is_untested_day('int_score_days') }}
    and not coalesce(
        versions.train_starts_at < versions.validation_starts_at
        and versions.validation_starts_at < versions.gap_starts_at
        and versions.gap_starts_at <= versions.test_starts_at
        and case scored.split
            when 'train' then versions.is_refit or scored.occurred_at < versions.validation_starts_at
            when 'validation'
                then scored.occurred_at >= versions.validation_starts_at and scored.occurred_at < versions.gap_starts_at
            when 'gap'
                then scored.occurred_at >= versions.gap_starts_at and scored.occurred_at < versions.test_starts_at
            when 'test' then scored.occurred_at between versions.test_starts_at and versions.test_ends_at
            when 'backfill' then scored.load_number > versions.last_load_number
            when 'live'
                then
                    scored.occurred_at > versions.test_ends_at
                    and (not versions.is_refit or scored.load_number > versions.last_load_number)
        end,
        false
    )
group by versions.model_version, scored.split
