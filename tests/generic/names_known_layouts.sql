{#- Fails on a seed row whose `layouts` cell has a name that is no layout, since it would apply to nothing. -#}
{% test names_known_layouts(model) %}
    {% set unknown = namespace(sql="'|' || replace(replace(layouts, ' ', ''), '|', '||') || '|'") %}
    {% for name in dict(builtin_layouts(), **var('fraud_layouts')) %}
        {% set unknown.sql = 'replace(' ~ unknown.sql ~ ', ' ~ text('|' ~ name ~ '|') ~ ", '')" %}
    {% endfor %}
    select * from {{ model }}
    where {{ unknown.sql }} <> ''
{% endtest %}
