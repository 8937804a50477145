{#- Division that gives a double on every engine, and null for a zero denominator. -#}
{% macro ratio(numerator, denominator) -%}
    (cast({{ numerator }} as double) / nullif({{ denominator }}, 0))
{%- endmacro %}


{#- count_if as a BIGINT that is 0, not null, over no rows. -#}
{% macro count_where(condition) -%}
    count(case when {{ condition }} then 1 end)
{%- endmacro %}


{#- The same over totals, each of which stands for its row_count. -#}
{% macro rows_where(condition) -%}
    cast(coalesce(sum(case when {{ condition }} then row_count end), 0) as bigint)
{%- endmacro %}


{#- One end ('low' or 'high') of the 95% Wilson interval of successes / trials. -#}
{% macro wilson_bound(successes, trials, end) -%}
    {%- set z = '1.959963984540054e0' -%}
    {%- set failure_rate = '(1 - ' ~ ratio(successes, trials) ~ ')' -%}
    (
        (
            ({{ successes }}) + {{ z }} * {{ z }} / 2
            {{ {'low': '-', 'high': '+'}[end] }} {{ z }} * sqrt(({{ successes }}) * {{ failure_rate }} + {{ z }} * {{ z }} / 4)
        ) / (({{ trials }}) + {{ z }} * {{ z }})
    )
{%- endmacro %}


{% macro f_score(beta, frauds_caught, frauds_missed, false_alarms) -%}
    {%- set weighted_catches = (1 + beta * beta) ~ ' * (' ~ frauds_caught ~ ')' -%}
    {{ ratio(weighted_catches, weighted_catches ~ ' + ' ~ beta * beta ~ ' * (' ~ frauds_missed ~ ') + (' ~ false_alarms ~ ')') }}
{%- endmacro %}


{#- One bin's part of the population stability index. An empty bin counts as 0.01%. -#}
{% macro psi_term(share, baseline_share) -%}
    (({{ share }}) - ({{ baseline_share }})) * ln(greatest({{ share }}, 1e-4) / greatest({{ baseline_share }}, 1e-4))
{%- endmacro %}


{#- Minus the log of Chernoff's bound on the chance of a count this high, when `expected` is its Poisson mean. -#}
{% macro surprise(observed, expected) -%}
    case
        when {{ observed }} > {{ expected }}
            then {{ observed }} * ln({{ ratio(observed, expected) }}) - {{ observed }} + {{ expected }}
        else 0
    end
{%- endmacro %}


{#- Whether a share is a fifth lower than usual, and by more than both intervals allow. -#}
{% macro has_fallen(successes, trials, usual_successes, usual_trials) -%}
    (
        {{ ratio(successes, trials) }} < 0.8 * {{ ratio(usual_successes, usual_trials) }}
        and {{ wilson_bound(successes, trials, 'high') }} < {{ wilson_bound(usual_successes, usual_trials, 'low') }}
    )
{%- endmacro %}
