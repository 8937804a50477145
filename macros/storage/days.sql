{#- A model that is kept by day. It names a plan in `meta.days`: a model with one row for each `occurred_on`, whose
    `day_digest` changes whenever that day's rows could. It stores both columns, and appends the days that it lacks.
    A long one is sorted by day: where days are mixed, DuckDB reads them all for one, and rewrites them all to delete one. -#}

{#- On Spark an append would adopt the files that a killed build left in a day's folder. -#}
{% macro append_days() %}
    {{ return('insert_overwrite' if target.type == 'spark' else 'append') }}
{% endmacro %}


{#- A plan's post-hook: its models let go of the days that have changed. One that keeps none is made afresh. -#}
{% macro forget_changed_days() %}
    {% for node in (own_nodes() if execute and not is_dry_run() else []) if node.config.meta.get('days') == model.name %}
        {% set table = load_cached_relation(relation_of(node.name)) %}
        {% set held = run_query(
            'select cast(held.occurred_on as string), bool_and(wanted.day_digest is not null) '
            ~ 'from (select distinct occurred_on, day_digest from ' ~ table ~ ') as held '
            ~ 'left join ' ~ this ~ ' as wanted on held.day_digest = wanted.day_digest group by held.occurred_on'
        ) if table else [] %}
        {% if held | selectattr(1) | list %}
            {% do delete_days(table, 'occurred_on', held | rejectattr(1) | map(attribute=0) | list) %}
        {% elif table %}
            {% do adapter.drop_relation(table) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{#- Whether a model that is kept by day lacks the day in this column. DuckDB skips no row group by a cast, and cannot be
    counted on to skip any by a join, so name as `moment` the stored time of the table behind it. A day waits until the
    models of `after` have it. -#}
{% macro lacks_day(column, plan, moment=none, after=[]) %}
    {% set wanted = [] %}
    {% for name in [plan] + after %}
        {% do wanted.append('select occurred_on from ' ~ ref(name)) %}
    {% endfor %}
    {% if is_dry_run() or not is_incremental() %}
        {{ return('false' if is_dry_run() else 'true') }}
    {% endif %}
    {{ return(is_among_days(column, wanted | join(' intersect ') ~ ' except select occurred_on from ' ~ this, moment)) }}
{% endmacro %}


{#- A query for the CTE `rows`, each on the day of its `moment`. A day with none gets a row of nulls, or every build
    would look for its rows again. -#}
{% macro for_every_day(rows, plan, moment='occurred_at', after=[]) -%}
    select {{ rows }}.*, days.day_digest, days.occurred_on
    from {{ ref(plan) }} as days
    left join {{ rows }} on days.occurred_on = cast({{ rows }}.{{ moment }} as date)
    where {{ lacks_day('days.occurred_on', plan, after=after) }}
    order by days.occurred_on
{%- endmacro %}


{#- For a test of a model that is kept by the days of `plan`. A build skips the days that were published as they are now,
    which have passed already. `dbt test` and a full refresh skip none. -#}
{% macro is_untested_day(plan) %}
    {% set days, build = ref('fraud_warehouse', plan), ref('fraud_warehouse', 'build_settings') %}
    {% if not execute or invocation_args_dict.get('which') != 'build' or flags.FULL_REFRESH or not load_relation(days) %}
        {{ return('true') }}
    {% endif %}
    {% set column = 'feature_date' if plan == 'int_feature_days' else 'occurred_on' %}
    {{ return(fraud_warehouse.is_among_days(column, 'select ' ~ column ~ ' from ' ~ days ~ ' cross join ' ~ build
        ~ ' where not coalesce(contains(published_digests, day_digest), false)')) }}
{% endmacro %}


{#- `days` is a query for dates. They are written out, as only then does an engine skip the other days' files and row groups.
    A local day may start on the day before in UTC. -#}
{% macro is_among_days(column, days, moment=none) %}
    {% set dates = run_query('select cast(day as string) from (' ~ days ~ ') as days (day) order by 1').columns[0].values() if execute %}
    {% set bound = ' and ' ~ moment ~ " >= date '" ~ dates[0] ~ "' - 1" if moment and dates else '' %}
    {{ return(column ~ " in (date '" ~ dates | join("', date '") ~ "')" ~ bound if dates else 'false') }}
{% endmacro %}


{#- A query for each local day's digest of `facts`, which have a load_number and a digest. A day takes all those of the
    loads that its rows came in, as that needs no join with the transactions. -#}
{% macro digests_by_day(facts) -%}
    select days.occurred_on, bit_xor(loads.digest) as digest
    from {{ ref('int_days') }} as days
    inner join (select load_number, bit_xor(digest) as digest from {{ facts }} group by load_number) as loads
        on loads.load_number between days.first_load_number and days.last_load_number
    group by days.occurred_on
{%- endmacro %}


{#- For a digest: a number that changes with the time `moment` only while that lies between `first` and `last`. -#}
{% macro progress(moment, first, last) -%}
    case when {{ moment }} >= {{ first }} then {{ epoch_microseconds('least(' ~ moment ~ ', ' ~ last ~ ')') }} end
{%- endmacro %}


{#- Changes with the layout, with any of our models, and with these settings. -#}
{% macro project_digest(settings=[]) %}
    {% set models = own_nodes() | selectattr('resource_type', 'eq', 'model') | rejectattr('fqn.1', 'eq', 'lab') if execute else [] %}
    {{ return(local_md5(tojson([models | map(attribute='checksum.checksum') | sort, layout() | string, settings]))) }}
{% endmacro %}


{#- The rows of a small table, for project_digest. -#}
{% macro rows_of(table) %}
    {{ return(run_query('select * from ' ~ table) | map('list') | map('string') | sort if execute and load_relation(table) else []) }}
{% endmacro %}
