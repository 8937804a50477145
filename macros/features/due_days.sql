{#- The incremental models that hold whole days. int_features is first, as it says which days are done. -#}
{% macro daily_models() %}
    {{ return([
        'int_features', 'int_keyed_transactions', 'int_daily_totals', 'int_daily_label_totals', 'int_category_rates',
        'int_account_links',
    ]) }}
{% endmacro %}


{#- The post-hook of int_due_days: those models let go of the days that are due, and each then appends the days that it
    lacks. When all are due the tables go, as their columns may have changed. -#}
{% macro forget_due_days() %}
    {% if execute and not is_dry_run() %}
        {% set first_date, is_whole, has_work = run_query(
            'select cast(first_date as string), is_whole, first_date <= last_date from ' ~ this)[0] %}
        {% do log('Computing features ' ~ ('for all days' if is_whole else 'from ' ~ first_date) ~ '.', info=true) if has_work %}
        {% for name in daily_models() if load_cached_relation(relation_of(name)) %}
            {% if is_whole %}
                {% do adapter.drop_relation(load_cached_relation(relation_of(name))) %}
            {% else %}
                {% set held = 'select distinct cast(feature_date as string) from ' ~ relation_of(name) ~ " where feature_date >= date '" ~ first_date ~ "'" %}
                {% do delete_days(relation_of(name), 'feature_date', run_query(held).columns[0].values()) %}
            {% endif %}
        {% endfor %}
    {% endif %}
{% endmacro %}


{#- SQL for the first_date and last_date of int_due_days, in a query that joins it as `due`. Where only some days are
    due the dates are written out, as only then does an engine skip the other days' files and row groups. -#}
{% macro due_days() %}
    {% set table = ref('int_due_days') %}
    {% set dates = 'select cast(first_date as string), cast(last_date as string) from ' ~ table ~ ' where not is_whole' %}
    {% for first_date, last_date in (run_query(dates) if execute and load_relation(table) else []) %}
        {{ return({'first_date': "date '" ~ first_date ~ "'", 'last_date': "date '" ~ last_date ~ "'"}) }}
    {% endfor %}
    {{ return({'first_date': 'due.first_date', 'last_date': 'due.last_date'}) }}
{% endmacro %}


{#- For one of those models: whether it lacks this day, or one at most `days_after` later. Give it a stored time rather
    than that time's date, as DuckDB moves no filter past a cast. -#}
{% macro is_new_day(day, days_after=0) %}
    {% set due = ref('int_due_days') %}
    {% if is_dry_run() or not is_incremental() %}
        {{ return('false' if is_dry_run() else 'true') }}
    {% endif %}
    {% set first_date = run_query('select cast(greatest(max(first_date), (select max(feature_date) + 1 from ' ~ this
        ~ ')) as string) from ' ~ due)[0][0] %}
    {{ return(day ~ " >= date '" ~ first_date ~ "' - " ~ days_after if first_date else 'true') }}
{% endmacro %}


{#- Changes with all that the features' values depend on, apart from the data. -#}
{% macro feature_definition() %}
    {% set declared = declared_features() %}
    {% set parts = [
        declared.inputs, declared.aggregates, declared.derived, declared.features | list, layout().time_zone,
        label_delay_seconds(), var('fraud_horizon_days'), var('fraud_hub_accounts'),
    ] %}
    {% for aggregate in declared.aggregates | unique(attribute='take') %}
        {% do parts.extend([history_aggregate(aggregate, 'key'), label_aggregate(aggregate)]) %}
    {% endfor %}
    {% for node in (graph.nodes.values() if execute else []) | sort(attribute='name')
        if node.fqn[:3] == ['fraud_warehouse', 'intermediate', 'features'] or node.name == 'stg_transactions' %}
        {% do parts.append(node.checksum.checksum) if node.resource_type == 'model' %}
    {% endfor %}
    {{ return(local_md5(tojson(parts))) }}
{% endmacro %}
