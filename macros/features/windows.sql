{% macro horizon_seconds() %}
    {{ return(var('fraud_horizon_days') * 86400) }}
{% endmacro %}


{% macro lookback_days() %}
    {{ return(var('fraud_horizon_days') + label_delay_whole_days()) }}
{% endmacro %}


{#- How far back in `_time_order` a window of whole seconds reaches. `_time_order` counts a billion to the second, so
    stopping half a billion short leaves out the whole of the oldest second, however many tie in it. -#}
{% macro reach(seconds) %}
    {{- return(seconds * 1000000000 - 500000000) -}}
{% endmacro %}


{#- The key's rows less than `seconds` old, or all of them, up to the one before this or to `current row`. -#}
{% macro earlier(seconds, key, through='1 preceding') -%}
    (partition by {{ key }} order by _time_order {{
        'range between ' ~ reach(seconds) if seconds else 'rows between unbounded' }} preceding and {{ through }})
{%- endmacro %}


{#- The key's rows that are `seconds` old or more. -#}
{% macro older(seconds, key) -%}
    (partition by {{ key }} order by _time_order range between unbounded preceding and {{ reach(seconds) }} preceding)
{%- endmacro %}


{#- An aggregate of earlier transactions, as a window over their measures. -#}
{% macro history_aggregate(aggregate, key) %}
    {%- set value, seconds, take = aggregate.value, aggregate.seconds, aggregate.take -%}
    {%- set since_last = '_second - max(' ~ value ~ '_last) over ' ~ earlier(none, key) -%}
    {%- set is_recent = since_last ~ ' < ' ~ seconds if seconds else 'true' -%}
    {%- if take == 'count' -%}
        cast({{ earlier_sum(value ~ '_count', seconds, key) }} as bigint)
    {%- elif take in ['sum', 'mean'] -%}
        cast({{ earlier_sum(value ~ '_sum', seconds, key) }} as double) / 1e4
        {{- ' / nullif(' ~ earlier_sum(value ~ '_count', seconds, key) ~ ', 0)' if take == 'mean' }}
    {%- elif take == 'max' -%}
        max({{ value }}_max) over {{ earlier(seconds, key) }} / 1e4
    {%- elif take == 'since_first' -%}
        _second - min({{ value }}_first) over {{ earlier(seconds, key) }}
    {%- elif take == 'since_last' -%}
        case when {{ is_recent }} then {{ since_last }} end
    {%- else -%}
        case when {{ is_recent }} then max_by(
            {{ value }}_latest, case when {{ value }}_latest is not null then _time_order end
        ) over {{ earlier(none, key) }} / 1e4 end
    {%- endif -%}
{% endmacro %}


{#- An aggregate of known labels, from the running totals of its measures. -#}
{% macro label_aggregate(aggregate) %}
    {%- set stem = aggregate.value ~ '_' ~ aggregate.label -%}
    {%- set count, sum = stem ~ '_count_' ~ aggregate.seconds, stem ~ '_sum_' ~ aggregate.seconds -%}
    {{- return({
        'count': 'cast(' ~ count ~ ' as bigint)',
        'sum': 'cast(' ~ sum ~ ' as double) / 1e4',
        'mean': 'cast(' ~ sum ~ ' as double) / 1e4 / nullif(' ~ count ~ ', 0)',
        'since_last': 'case when ' ~ count ~ ' > 0 then _second - ' ~ stem ~ '_last end',
    }.get(aggregate.take)) -}}
{% endmacro %}


{#- Whether a window of these aggregates starts within `day` for some transaction on the due_days(). The rows of such an
    edge day are read one by one. Any other day is wholly in or wholly out of each window, so its totals will do. -#}
{% macro is_edge_day(day, due, aggregates) -%}
    (
        false
        {%- for seconds in aggregates | map(attribute='seconds') | select | unique %}
        or ({{ day }} >= {{ due.first_date }} - {{ (seconds + 86399) // 86400 }} and {{ day }} < {{ due.last_date }} - {{ seconds // 86400 }} + 1)
        {%- endfor %}
    )
{%- endmacro %}


{#- One date for all the days between two edges, which the same windows hold: the first of them. -#}
{% macro between_edges(day, due, aggregates) -%}
    case
        {%- for seconds in aggregates | map(attribute='seconds') | select | unique | sort %}
        when {{ day }} > {{ due.last_date }} - {{ seconds // 86400 }} then {{ due.last_date }} - {{ seconds // 86400 }} + 1
        {%- endfor %}
        when {{ day }} is not null then date '1969-12-31'
    end
{%- endmacro %}


{#- A join that keeps the rows with the same `columns` as a transaction on the due days. No other history is needed. -#}
{% macro with_due_key(row, columns) -%}
    semi join (select {{ quoted(columns) }} from {{ ref('int_window_rows') }} where _is_due) as due_keys
        on {% for column in columns -%}
            {{ row }}.{{ adapter.quote(column) }} = due_keys.{{ adapter.quote(column) }}{{ ' and ' if not loop.last }}
        {%- endfor %}
{%- endmacro %}


{#- A query for what the windows of a grain run over: the due transactions, with their arrival_order, and before them
    the transactions of the grain's edge days, and one total for all the days between two edges. -#}
{% macro timeline(grain, due) -%}
    {%- set columns, own = quoted(grain.columns), measures(grain.aggregates) | list -%}
    {%- set start = epoch_seconds('cast(' ~ between_edges('totals.feature_date', due, grain.aggregates) ~ ' as timestamp)') -%}
    select {{ ([columns] + own) | join(', ') }}, _second, _time_order, arrival_order
        from {{ ref('int_window_rows') }}
        where _is_due{% for key in grain.per %} and {{ adapter.quote(key) }} is not null{% endfor %}
        union all
        select {{ ([columns] + own) | join(', ') }}, _second, _time_order, null as arrival_order
        from {{ ref('int_window_rows') }} as edges
        cross join {{ ref('int_due_days') }} as due
        {{ with_due_key('edges', grain.per) }}
        where not _is_due and {{ is_edge_day('edges.feature_date', due, grain.aggregates) }}
        union all
        select
            {{ columns }},
            {%- for column in own %}
            {{ measure_of_group(column, 'totals.feature_date') }} as {{ column }},
            {%- endfor %}
            {{ start }} as _second,
            {{ start }} * 1000000000 as _time_order,
            null as arrival_order
        from {{ ref('int_daily_totals') }} as totals
        cross join {{ ref('int_due_days') }} as due
        {{ with_due_key('totals', grain.per) }}
        where
            totals._grain = {{ text(grain.name) }}
            and totals.feature_date < {{ due.first_date }}
            {%- if not grain.aggregates | rejectattr('seconds') | list %}
            and totals.feature_date >= {{ due.first_date }} - {{ var('fraud_horizon_days') }}
            {%- endif %}
            and not {{ is_edge_day('totals.feature_date', due, grain.aggregates) }}
        group by {{ columns }}, {{ between_edges('totals.feature_date', due, grain.aggregates) }}
{%- endmacro %}


{#- A query for the rows of `transactions` with the aggregates of each grain, which are in windows_1, windows_2 and so on. -#}
{% macro with_each_grain(transactions, grains) -%}
select
    {%- for grain in grains %}
    {%- set windows = 'windows_' ~ loop.index %}
    {%- for aggregate in grain.aggregates %}
    {{ windows }}.{{ adapter.quote(aggregate.name) }},
    {%- endfor %}
    {%- endfor %}
    {{ transactions }}.*
from {{ transactions }}
{%- for grain in grains %}
left join (select * from windows_{{ loop.index }} where arrival_order is not null) as windows_{{ loop.index }}
    on {{ transactions }}.arrival_order = windows_{{ loop.index }}.arrival_order
{%- endfor %}
{%- endmacro %}
