{#- A select of x_order, y_order and correlation for each pair of the columns signal_<order> of `rows`.
    The correlation is null where a signal is constant. -#}
{% macro pair_correlations(rows, orders) %}
    {{- return(adapter.dispatch('fraud_pair_correlations', 'fraud_warehouse')(rows, orders)) -}}
{% endmacro %}

{#- The last pair names no signal. It gives the list a type where the amount is all there is. -#}
{% macro default__fraud_pair_correlations(rows, orders) -%}
    select unnest([
        {% for y in orders %}
            {% for x in orders if x < y %}
                {'x_order': {{ x }}, 'y_order': {{ y }}, 'correlation': {{ correlation('signal_' ~ x, 'signal_' ~ y) }}},
            {% endfor %}
        {% endfor %}
        {'x_order': 0, 'y_order': 0, 'correlation': cast(null as double)}
    ], max_depth := 2)
    from {{ rows }}
{%- endmacro %}

{#- Hundreds of aggregates side by side are many times slower on Spark than one over as many more rows. -#}
{% macro spark__fraud_pair_correlations(rows, orders) -%}
    {%- set listed = 'array(' ~ orders | join(', ') ~ ')' -%}
    select {{ listed }}[x_place] as x_order, {{ listed }}[y_place] as y_order, {{ correlation('x', 'y') }} as correlation
    from (select array(signal_{{ orders | join(', signal_') }}) as signals from {{ rows }})
    lateral view posexplode(signals) as x_place, x
    lateral view posexplode(signals) as y_place, y
    where x_place < y_place
    group by x_place, y_place
{%- endmacro %}


{% macro correlation(x, y) -%}
    case when min({{ x }}) < max({{ x }}) and min({{ y }}) < max({{ y }}) then nullif(corr({{ x }}, {{ y }}), cast('NaN' as double)) end
{%- endmacro %}
