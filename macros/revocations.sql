{#- The loads that this build is asked to take back or restore, as {load_id: is_revoked}. -#}
{% macro revocation_requests() %}
    {% set requests = {} %}
    {% for name, is_revoked in [('fraud_revoke', true), ('fraud_restore', false)] %}
        {% set given = var(name) or [] %}
        {% for load_id in (given if given is sequence and given is not string else [given]) | map('string') %}
            {% if requests.get(load_id, is_revoked) != is_revoked %}
                {% do stop('The load ' ~ load_id ~ ' is in both fraud_revoke and fraud_restore. Keep it in one.') %}
            {% endif %}
            {% do requests.update({load_id: is_revoked}) %}
        {% endfor %}
    {% endfor %}

    {% if execute and requests and not is_dry_run() %}
        {% set held = [] %}
        {% for ledger in [stored('transaction_ledger'), stored('label_ledger')] if ledger %}
            {% do held.extend(run_query('select distinct load_id from ' ~ ledger).columns[0].values()) %}
        {% endfor %}
        {% for load_id in requests if load_id not in held %}
            {% do stop("This warehouse has no load '" ~ load_id ~ "'. Give a load_id from the load_audit mart.") %}
        {% endfor %}
    {% endif %}
    {{ return(requests) }}
{% endmacro %}
