{#- Every feature of a layout, as {name: (kind, description)}. It decides the columns of `features`, what models
    learn from and what rules may name. feature_catalog.yml explains the kinds. -#}
{% macro feature_list(chosen=none) %}
    {% set chosen = chosen or layout() %}
    {% set features = {
        'amount': ('row', 'The amount'),
        'log_amount': ('row', 'The natural logarithm of 1 + the amount'),
        'is_whole_amount': ('row', 'The amount has no fraction'),
        'is_micro_amount': ('row', 'The amount is under 1, as when a stolen card is tested'),
        'amount_zscore': ('row', 'Standard deviations between the amount and the mean of the 100 transactions before it'),
        'hour_of_day': ('calendar', 'The local hour, 0 to 23'),
        'is_night': ('calendar', 'The local time is 22:00 to 05:59'),
        'is_rush_hour': ('calendar', 'The local time is 07:00 to 09:59 or 17:00 to 19:59'),
        'is_weekend': ('calendar', 'The local day is Saturday or Sunday'),
    } %}
    {% set more = [] %}
    {% for name in chosen.signals %}
        {% do more.append((name, 'row', 'The signal ' ~ name)) %}
    {% endfor %}
    {% for left, right in chosen.products %}
        {% do more.append((left ~ '_times_' ~ right, 'row', left ~ ' times ' ~ right)) %}
    {% endfor %}
    {% for left, right in chosen.ratios %}
        {% do more.append((left ~ '_per_' ~ right, 'row', left ~ ' over 1 + the size of ' ~ right)) %}
    {% endfor %}
    {% for name in chosen.categories %}
        {% do more.extend([
            (name, 'text', 'The category ' ~ name),
            (name ~ '_fraud_rate', 'label', 'The smoothed known fraud rate of this ' ~ name ~ ', as of midnight UTC'),
        ]) %}
    {% endfor %}
    {% for name, description in history_features(chosen) %}
        {% do more.append((name, 'history', description)) %}
    {% endfor %}
    {% for name, description in known_label_features(chosen) %}
        {% do more.append((name, 'label', description)) %}
    {% endfor %}
    {% for name, kind, description in more %}
        {% if name in features %}
            {% do stop("Layout '" ~ chosen.name ~ "' gives two features the name '" ~ name
                ~ "'. Rename its column, as in signals: {my_name: " ~ name ~ '}.') %}
        {% endif %}
        {% do features.update({name: (kind, description)}) %}
    {% endfor %}
    {{ return(features) }}
{% endmacro %}


{#- What models learn from. -#}
{% macro numeric_features() %}
    {{ return(feature_list().items() | rejectattr('1.0', 'eq', 'text') | map('first') | list) }}
{% endmacro %}


{% macro history_features(chosen) %}
    {% set found = [] %}
    {% set days, activity = day_windows(), activity_windows() %}
    {% set horizon = days | list | last %}
    {% set linking = mapped(chosen, ['device', 'ip_address']) + chosen.shared | list %}

    {% for entity in ['account', 'counterparty', 'device'] if chosen[entity] %}
        {% for window in activity %}
            {% do found.extend([
                (entity ~ '_transactions_' ~ window, 'Earlier transactions of this ' ~ entity ~ ' in the last ' ~ window),
                (entity ~ '_spend_' ~ window, 'Earlier spend of this ' ~ entity ~ ' in the last ' ~ window),
            ]) %}
        {% endfor %}
        {% do found.append((entity ~ '_seconds_since_last', "Seconds since this " ~ entity ~ "'s last transaction")) %}
    {% endfor %}

    {% if chosen.account %}
        {% do found.extend([
            ('account_age_seconds', "Seconds since this account's first transaction within the horizon"),
            ('amount_to_usual', "The amount over this account's mean amount"),
            ('amount_to_usual_legitimate', "The amount over this account's mean legitimate amount"),
        ]) %}
        {% for window in days %}
            {% do found.append(('peak_to_usual_legitimate_' ~ window,
                "This account's largest earlier amount in the last " ~ window ~ ' over its mean legitimate amount')) %}
        {% endfor %}
        {% for thing in mapped(chosen, ['counterparty']) + linking
            + (['place'] if chosen.place or chosen.latitude else []) %}
            {% do found.append(('is_new_' ~ thing,
                'This account has not used this ' ~ thing | replace('ip_address', 'IP address') ~ ' within the horizon')) %}
        {% endfor %}
        {% if chosen.device %}
            {% do found.append(('device_others_transactions_' ~ horizon, 'Transactions of other accounts on this device in the last ' ~ horizon)) %}
        {% endif %}
        {% if chosen.latitude %}
            {% do found.extend([
                ('km_from_last_place', "Kilometres from this account's last place"),
                ('kmh_from_last_place', "The speed in km/h needed to come from this account's last place"),
                ('km_from_usual_place', "Kilometres from the centre of this account's earlier places"),
            ]) %}
        {% endif %}
    {% endif %}
    {{ return(found) }}
{% endmacro %}


{% macro known_label_features(chosen) %}
    {% set found = [] %}
    {% set horizon = label_windows() | list | last %}
    {% set linking = mapped(chosen, ['device', 'ip_address']) + chosen.shared | list %}

    {% for entity in mapped(chosen, ['account', 'counterparty']) + linking %}
        {% set noun = 'this ' ~ entity | replace('ip_address', 'IP address') %}
        {% for window in label_windows() %}
            {% do found.append((entity ~ '_fraud_rate_' ~ window,
                'The fraud rate in the known labels of ' ~ noun ~ ' over the last ' ~ window ~ ' plus the label delay')) %}
        {% endfor %}
        {% do found.extend([
            (entity ~ '_known_frauds_' ~ horizon, 'Known frauds of ' ~ noun ~ ' over the last ' ~ horizon ~ ' plus the label delay'),
            (entity ~ '_mean_fraud_amount', 'The mean amount of the known frauds of ' ~ noun),
            (entity ~ '_seconds_since_fraud', 'Seconds since the last transaction of ' ~ noun ~ ' that was labelled fraud'),
            (entity ~ '_seconds_since_legitimate', 'Seconds since the last transaction of ' ~ noun ~ ' that was labelled legitimate'),
            ('is_' ~ entity ~ '_last_label_fraud', 'The latest labelled transaction of ' ~ noun ~ ' is a fraud'),
        ]) %}
    {% endfor %}

    {% if chosen.account and linking %}
        {% do found.append(('linked_fraud_accounts',
            'The most accounts with known fraud that share one device, IP address or other attribute with this one, as of midnight UTC')) %}
    {% endif %}
    {{ return(found) }}
{% endmacro %}


{#- The features that mean nothing for a transaction that has a date and no time of day. -#}
{% macro clock_features() %}
    {% set names = ['hour_of_day', 'is_night', 'is_rush_hour', 'kmh_from_last_place'] %}
    {% for entity in ['account', 'counterparty', 'device'] %}
        {% do names.extend([entity ~ '_transactions_1h', entity ~ '_spend_1h']) %}
    {% endfor %}
    {{ return(names) }}
{% endmacro %}


{% macro mapped(chosen, roles) %}
    {{ return(roles | select('in', chosen.items() | selectattr(1) | map('first') | list) | list) }}
{% endmacro %}


{#- The feature columns, each under its description. The docs site shows compiled code, but not column comments. -#}
{% macro commented_features() -%}
    {% for name, (_, description) in feature_list().items() -%}
    -- {{ description.split() | join(' ') }}
    {{ adapter.quote(name) }}{{ ',\n    ' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
