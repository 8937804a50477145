select
    challenges.*,
    coalesce(challenges.champion_version = deciding.champion_version, false) as is_against_champion
from {{ ref('challenges') }} as challenges
cross join {{ ref('deciding_models') }} as deciding
