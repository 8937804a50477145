{#- A place as a unit vector, in whole billionths so that sums of places are exact. -#}
{% macro unit_vector(latitude, longitude) -%}
    cast(round(1e9 * cos(radians({{ latitude }})) * cos(radians({{ longitude }}))) as bigint) as place_x,
    cast(round(1e9 * cos(radians({{ latitude }})) * sin(radians({{ longitude }}))) as bigint) as place_y,
    cast(round(1e9 * sin(radians({{ latitude }})) + 0 * {{ longitude }}) as bigint) as place_z
{%- endmacro %}


{#- Kilometres along the globe between the vectors <a>_x, <a>_y, <a>_z and <b>_..., of any length. -#}
{% macro kilometres_between(a, b) -%}
    {%- set cross, dot = [], [] -%}
    {%- for i, j in [('x', 'y'), ('y', 'z'), ('z', 'x')] -%}
        {%- do cross.append('power(1e0 * %s_%s * %s_%s - 1e0 * %s_%s * %s_%s, 2)' % (a, i, b, j, a, j, b, i)) -%}
        {%- do dot.append('1e0 * %s_%s * %s_%s' % (a, i, b, i)) -%}
    {%- endfor -%}
    6371 * atan2(sqrt({{ cross | join(' + ') }}), {{ dot | join(' + ') }})
{%- endmacro %}
