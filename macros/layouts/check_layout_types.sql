{#- Keys and types are checked before any model's Jinja trips on them. The rest is checked once, at loading. -#}
{% macro check_layout_types(name, block, defaults) %}
    {% set start = "Mend the layout '" ~ name ~ "' in the fraud_layouts var: " %}
    {% if block is not mapping %}
        {% do stop(start ~ 'it must be a block of keys, such as {time: created_at, amount: total}.') %}
    {% endif %}
    {% for key, value in block.items() %}
        {% if key not in defaults %}
            {% do stop(start ~ '`' ~ key ~ '` is not a key. The keys are ' ~ defaults | join(', ') ~ '.') %}
        {% endif %}
        {% set is_list = value is sequence and value is not string and value is not mapping %}
        {% if key in ['shared', 'signals', 'categories'] %}
            {% set wanted = 'a list of columns, or a mapping of names to columns' %}
            {% set parts = (value | list + value.values() | list) if value is mapping else value %}
            {% set fits = (is_list or value is mapping) and parts | reject('string') | list == [] %}
        {% elif key in ['products', 'ratios'] %}
            {% set wanted = 'a list of pairs, such as [[score, amount]]' %}
            {% set fits = is_list and value | select('sequence') | reject('string') | reject('mapping')
                | map('length') | list == [2] * value | length %}
        {% elif key == 'card_numbers' %}
            {% set wanted = 'a list of columns' %}
            {% set fits = is_list and value | reject('string') | list == [] %}
        {% elif key == 'label_delay_days' %}
            {% set wanted = 'a number' %}
            {% set fits = value is number and value is not boolean %}
        {% elif defaults[key] is boolean %}
            {% set wanted = 'true or false' %}
            {% set fits = value is boolean %}
        {% else %}
            {% set wanted = 'text (put it in quotes)' %}
            {% set fits = (value is string and value | trim != '') or (value is none and defaults[key] is none) %}
        {% endif %}
        {% if not fits %}
            {% do stop(start ~ '`' ~ key ~ '` is ' ~ value ~ ', and must be ' ~ wanted ~ '.') %}
        {% endif %}
    {% endfor %}
{% endmacro %}
