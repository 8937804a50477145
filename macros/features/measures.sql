{#- A measure is what a day's total keeps of a value so that windows can be made from it. One transaction is a total
    of one, so a window may run over single transactions and over totals alike. -#}

{#- The measures that these aggregates need, as {column: (its value, label and statistic)}. -#}
{% macro measures(aggregates) %}
    {% set found = {} %}
    {% for aggregate in aggregates %}
        {% for statistic in {
            'count': ['count'], 'sum': ['sum'], 'mean': ['sum', 'count'], 'max': ['max'], 'last': ['last', 'latest'],
            'since_first': ['first'], 'since_last': ['last', 'count'] if aggregate.label else ['last'],
        }.get(aggregate.take, []) %}
            {% set column = [aggregate.value, aggregate.label, statistic] | select | join('_') %}
            {% do found.update({column: (aggregate.value, aggregate.label, statistic)}) %}
        {% endfor %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{#- The measure of one transaction, or of one row of int_label_changes. -#}
{% macro measure_of_row(value, label, statistic) %}
    {%- set counts = value ~ ' is not null' ~ {'fraud': ' and is_fraud', 'legitimate': ' and not is_fraud'}.get(label, '') -%}
    {%- set sign = '_sign' if label else '1' -%}
    {{- return({
        'count': 'cast(case when ' ~ counts ~ ' then ' ~ sign ~ ' else 0 end as bigint)',
        'sum': 'cast(case when ' ~ counts ~ ' then ' ~ sign ~ ' * ' ~ value ~ ' else 0 end as decimal(38, 0))',
        'max': value, 'latest': value,
    }.get(statistic, 'case when ' ~ counts ~ ' then _second end')) -}}
{% endmacro %}


{#- The measure of a group of rows or totals. `order` says which of them is the latest. -#}
{% macro measure_of_group(column, order) %}
    {{- return({
        'count': 'cast(sum(%s) as bigint)', 'sum': 'sum(%s)', 'max': 'max(%s)', 'first': 'min(%s)', 'last': 'max(%s)',
        'latest': 'max_by(%s, case when ' ~ column ~ ' is not null then ' ~ order ~ ' end)',
    }[column.rpartition('_')[2]] % column) -}}
{% endmacro %}


{#- The aggregates of one kind (history, distinct or label) by their grain: the columns that their daily totals are kept
    by. A grain has its `columns`, the `per` columns among them, and its `aggregates`. -#}
{% macro grains(aggregates, kinds) %}
    {% set found = {} %}
    {% for aggregate in aggregates %}
        {% set kind = 'label' if aggregate.label else 'distinct' if aggregate.take == 'distinct' else 'history' %}
        {#- All transactions share the value 1. -#}
        {% set per = aggregate.per | sort or ['_value_1'] %}
        {% set keys = (per + ([aggregate.value] if kind == 'distinct' else [])) | unique | sort %}
        {% set name = keys | join(',') if aggregate.per or kind == 'distinct' else '' %}
        {% if kind in kinds %}
            {% do found.setdefault((name, per | join(',') if kinds == ['distinct'] else ''), {
                'name': name, 'columns': keys, 'per': per, 'aggregates': [],
            }).aggregates.append(aggregate) %}
        {% endif %}
    {% endfor %}
    {{ return(found.values() | list) }}
{% endmacro %}


{#- The columns that the totals of these aggregates are kept by. -#}
{% macro key_columns(aggregates) %}
    {{ return(grains(aggregates, ['history', 'distinct', 'label']) | map(attribute='columns') | sum(start=[]) | unique | list) }}
{% endmacro %}


{#- The aggregates of labels, with the counts that int_category_rates is made from. -#}
{% macro label_aggregates() %}
    {% set found = declared_features().aggregates | selectattr('label') | list %}
    {% for name in layout().categories %}
        {% for label in ['known', 'fraud'] %}
            {% do found.append({'per': [name], 'take': 'count', 'value': '_value_1', 'label': label}) %}
        {% endfor %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{#- A query for the totals of `rows` by the `days` columns and each grain, with nulls where a grain has no such key or
    measure. -#}
{% macro daily_totals(rows, days, grains) -%}
    {%- set keys = grains | map(attribute='columns') | sum(start=[]) | unique | list -%}
    {%- set every_measure = measures(grains | map(attribute='aggregates') | sum(start=[])) -%}
    {%- for grain in grains %}
    select
        {{ text(grain.name) }} as _grain,
        {%- for key in keys %}
        {{ adapter.quote(key) if key in grain.columns else 'null' }} as {{ adapter.quote(key) }},
        {%- endfor %}
        {%- set own = measures(grain.aggregates) %}
        {%- for column in every_measure %}
        {{ measure_of_group(column, '_time_order') if column in own else 'null' }} as {{ column }},
        {%- endfor %}
        {{ days | join(', ') }}
    from {{ rows }}
    group by {{ quoted(days + grain.columns) }}
    {{ 'union all' if not loop.last }}
    {%- else %}
    select '' as _grain, {{ days | join(', ') }} from {{ rows }} where false
    {%- endfor %}
{%- endmacro %}


{#- The counts and sums that aggregates of labels keep for each window, as {column: (measure, seconds)}. -#}
{% macro windowed_sums(aggregates) %}
    {% set found = {} %}
    {% for aggregate in aggregates %}
        {% for column, (_, _, statistic) in measures([aggregate]).items() if statistic != 'last' %}
            {% do found.update({column ~ '_' ~ aggregate.seconds: (column, aggregate.seconds)}) %}
        {% endfor %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}
