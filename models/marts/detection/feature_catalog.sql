{% for name, (kind, description) in feature_list().items() %}
    select
        {{ text(name) }} as feature_name,
        {{ loop.index }} as feature_order,
        '{{ kind }}' as feature_kind,
        {{ text(description) }} as description
    {{ 'union all' if not loop.last }}
{% endfor %}
