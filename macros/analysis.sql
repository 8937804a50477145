{#- The layout's signals, and the amount, which counts as one. -#}
{% macro analysed_signals() %}
    {{ return(layout().signals | list + ['amount']) }}
{% endmacro %}


{% macro signal_name(signal_order) -%}
    case {{ signal_order }}{% for name in analysed_signals() %} when {{ loop.index }} then {{ text(name) }}{% endfor %} end
{%- endmacro %}


{#- The distinct rows of signal names that a seed gives this layout. Reading them while compiling keeps
    the other signals out of the scan, and lets a wrong name be explained. -#}
{% macro seed_signals(seed, columns) %}
    {% if not execute or load_relation(seed) is none %}
        {{ return([]) }}
    {% endif %}
    {% set names = columns | join(', ') %}
    {% set rows = run_query(
        'select distinct ' ~ names ~ ' from ' ~ seed ~ ' where ' ~ applies_to_layout() ~ ' order by ' ~ names
    ) | map('list') | list %}
    {% set known = analysed_signals() %}
    {% for name in rows | sum(start=[]) if name not in known %}
        {% do stop('The seed ' ~ seed.identifier ~ " names the signal '" ~ (name or '') ~ "', which the layout "
            ~ layout_name() ~ ' lacks. Name one of ' ~ known | join(', ') ~ ", or change that row's layouts.") %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}


{#- The columns that every breakdown of fraud starts with, for a select that groups totals with a row_count. -#}
{% macro fraud_counts() -%}
    {%- set total, frauds = rows_where('true'), rows_where('is_fraud') -%}
    {{ total }} as transactions,
    {{ frauds }} as frauds,
    {{ ratio(frauds, total) }} as fraud_rate,
    {{ wilson_bound(frauds, total, 'low') }} as fraud_rate_low,
    {{ wilson_bound(frauds, total, 'high') }} as fraud_rate_high
{%- endmacro %}


{#- The threshold at a step of a sweep. Rounding makes -20 + 3 * 0.1 the very number that -19.7 is. -#}
{% macro sweep_threshold(step_number) -%}
    (round(first_threshold + {{ step_number }} * step, 6) + 0e0)
{%- endmacro %}
