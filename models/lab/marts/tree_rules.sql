with

leaves as (
    select
        *,
        frauds_caught + false_alarms as hits
    from {{ ref('study_results') }}
    where study = 'tree_rules'
)

select
    train.model_version,
    cast(row_number() over (
        partition by train.model_version
        order by {{ ratio('train.frauds_caught', 'train.hits') }} desc nulls last, train.step asc
    ) as integer) as rule_rank,
    train.setting as conditions,
    train.hits as train_hits,
    {{ ratio('train.frauds_caught', 'train.hits') }} as train_precision,
    test.hits as test_hits,
    test.frauds_caught as test_frauds_caught,
    {{ ratio('test.frauds_caught', 'test.hits') }} as test_precision,
    {{ ratio('test.frauds_caught', 'test.frauds') }} as test_recall
from leaves as train
inner join leaves as test on train.model_version = test.model_version and train.step = test.step
where train.split = 'train' and test.split = 'test'
