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
        {% for ledger in [source('fraud_history', 'transaction_ledger'), source('fraud_history', 'label_ledger')] %}
            {% do held.extend(run_query('select distinct load_id from ' ~ ledger).columns[0].values()) %}
        {% endfor %}
        {% for load_id in requests if load_id not in held %}
            {% do stop("This warehouse has no load '" ~ load_id ~ "'. Give a load_id from the load_audit mart.") %}
        {% endfor %}
    {% endif %}
    {{ return({} if is_dry_run() else requests) }}
{% endmacro %}


{#- One row per load in the two ledgers, in its last complete revision: a load that is read again keeps its number.
    Only an active load counts: it is complete, and has not been taken back. -#}
{% macro ledger_loads(transaction_ledger, label_ledger, revocation_ledger) -%}
    select
        loads.*,
        loads.is_complete and not coalesce(revocations.is_revoked, false)
        -- What a feed read from an export's own columns is taken back with that export.
        and (loads.load_feed is null or coalesce(bool_or(
            case when loads.load_kind = 'transactions' then not coalesce(revocations.is_revoked, false) end
        ) over (partition by loads.file_digest), true)) as is_active
    from (
        {% for kind, ledger in [('transactions', transaction_ledger), ('labels', label_ledger)] %}
            select
                '{{ kind }}' as load_kind,
                load_number,
                sizes.load_revision,
                {% for name in [
                    'load_id', 'file_name', 'file_digest', 'file_rows', 'loaded_at', 'layout_name', 'parsing_digest',
                    'load_mapping', 'load_currency', 'hash_key_digest', 'format_version', 'open_line', 'open_field',
                    'last_label_load', 'load_feed', 'load_feed_kind',
                ] %}
                    min({{ name }}) as {{ name }},
                {% endfor %}
                sizes.row_count = min(file_rows) as is_complete,
                row_number() over (
                    partition by load_number order by sizes.row_count = min(file_rows) desc, sizes.load_revision desc
                ) as recency
            -- A load's first line says all of it that the others do. One that stored no line has notes.
            from (
                select * from {{ ledger }}
                where arrival_order in (select min(arrival_order) from {{ ledger }} group by load_number, load_revision)
                union all
                select * from {{ ledger }} where arrival_order is null
            ) as firsts
            inner join (
                select load_number, coalesce(load_revision, 0) as load_revision, sum(coalesce(noted_rows, 1)) as row_count
                from {{ ledger }}
                group by load_number, coalesce(load_revision, 0)
            ) as sizes using (load_number)
            where coalesce(firsts.load_revision, 0) = sizes.load_revision
            group by load_number, sizes.load_revision, sizes.row_count
            {{ 'union all' if not loop.last }}
        {% endfor %}
    ) as loads
    left join (
        select load_id, max_by(is_revoked, revocation_number) as is_revoked from {{ revocation_ledger }} group by load_id
    ) as revocations on loads.load_id = revocations.load_id
    where loads.recency = 1
{%- endmacro %}


{#- A join condition: the ledger's row belongs to the load, as it was last read. -#}
{% macro is_of_load(ledger, loads, kind) -%}
    {{ loads }}.load_kind = '{{ kind }}'
    and {{ ledger }}.load_number = {{ loads }}.load_number
    and coalesce({{ ledger }}.load_revision, 0) = {{ loads }}.load_revision
{%- endmacro %}


{#- The load that stored a row. -#}
{% macro load_of(arrival_order) -%}
    ({{ arrival_order }} >> 32)
{%- endmacro %}


{#- A query for a number that digests must take in: a load that is read again keeps its arrival orders, though its values
    may change. -#}
{% macro transaction_revisions() -%}
    select coalesce(sum(load_revision), 0) as revisions from {{ ref('stg_loads') }} where load_kind = 'transactions'
{%- endmacro %}


{#- A query for the rows of `wanted` that `held` lacks, by arrival_order and the `keys`. To spare a join of all history,
    it first sets aside each load of which `held` has exactly the transactions. -#}
{% macro not_yet_in(held, wanted, keys=[]) -%}
    {%- set groups = ([load_of('arrival_order')] + keys) | join(', ') -%}
    {%- set same_keys %}{% for key in keys %} and own.{{ key }} = others.{{ key }}{% endfor %}{% endset -%}
    {%- set unless_whole = 'anti join whole_loads as others on ' ~ load_of('own.arrival_order') ~ ' = others.stored_load' ~ same_keys -%}
    with whole_loads as (
        select {{ (['stored_load'] + keys) | join(', ') }}
        from (
            select {{ groups }}, bit_xor({{ row_digest('arrival_order') }}) from {{ held }} group by {{ groups }}
        ) as held ({{ (['stored_load'] + keys + ['digest']) | join(', ') }})
        semi join (
            select stored_load_number, bit_xor(arrivals_digest) as digest from {{ ref('stg_transaction_minutes') }}
            group by stored_load_number
        ) as loads on held.stored_load = loads.stored_load_number and held.digest = loads.digest
    )

    select own.*
    from (select own.* from {{ wanted }} as own {{ unless_whole }}) as own
    anti join (select own.* from {{ held }} as own {{ unless_whole }}) as others
        on own.arrival_order = others.arrival_order{{ same_keys }}
{%- endmacro %}
