{#- P(Z > z) for a standard normal: the Chebyshev fit of erfc in Numerical Recipes, good to a relative 1.2e-7
    however far out the tail. `z` is repeated, so pass a column. -#}
{% macro normal_tail(z) -%}
    {%- set t = '(1 / (1 + abs(' ~ z ~ ') / sqrt(8e0)))' -%}
    {%- set tail -%}
        {{ t }} / 2 * exp(
            -{{ z }} * {{ z }} / 2
            {%- for coefficient in [
                -1.26551223, 1.00002368, 0.37409196, 0.09678418, -0.18628806,
                0.27886807, -1.13520398, 1.48851587, -0.82215223, 0.17087277,
            ] %} + {{ coefficient }} * power({{ t }}, {{ loop.index0 }}){% endfor %}
        )
    {%- endset -%}
    case when {{ z }} < 0 then 1 - {{ tail }} else {{ tail }} end
{%- endmacro %}


{#- The normal deviate with the same tail as Student's t (Hill, 1970). -#}
{% macro t_to_normal(t_squared, degrees) -%}
    {%- set y = '((' ~ degrees ~ ' - 0.5e0) * ln(1 + ' ~ t_squared ~ ' / ' ~ degrees ~ '))' -%}
    {%- set b = '(48 * power(' ~ degrees ~ ' - 0.5e0, 2))' -%}
    sqrt({{ y }}) * (1 + (
        {{ y }} + 3 - (((0.4 * {{ y }} + 3.3) * {{ y }} + 24) * {{ y }} + 85.5) / (0.8 * {{ y }} * {{ y }} + 100 + {{ b }})
    ) / {{ b }})
{%- endmacro %}


{#- P(K > x) for Kolmogorov's distribution. Under 0.3 the series is slow, and the answer is 1 to five digits. -#}
{% macro kolmogorov_tail(x) -%}
    case
        when {{ x }} < 0.3 then 1
        else 2 * (0{% for k in range(1, 11) %} {{ loop.cycle('+', '-') }} exp(-{{ 2 * k * k }} * {{ x }} * {{ x }}){% endfor %})
    end
{%- endmacro %}
