seeds:
  - name: amount_buckets
    description: One row per amount bucket. A bucket runs from its lower edge up to the next one.
    config:
      column_types: {bucket: string, lower_edge: double}
    columns:
      - {name: bucket, description: The label shown in charts.}
      - {name: lower_edge, description: The smallest amount in the bucket. Blank for the first.}
    data_tests:
      - holds:
          name: amount_buckets_cover_every_amount_once
          arguments:
            condition: >
              bucket is not null
              and (select count(*) - count(distinct lower_edge) from {{ ref('amount_buckets') }}) = 1
              and (select count(*) - count(lower_edge) from {{ ref('amount_buckets') }}) = 1

  - name: signal_sweeps
    description: One row per signal to try as a detector on its own. A layout's own row replaces the general one.
    config:
      column_types:
        layouts: string
        signal_name: string
        direction: string
        first_threshold: double
        last_threshold: double
        step: double
        bin_width: double
    columns:
      - {name: layouts, description: "Layout names between bars, or blank for every layout."}
      - {name: signal_name, description: "One of the layout's signals, in lower case, or `amount`."}
      - {name: direction, description: Alert `at_or_below` or `at_or_above` the threshold.}
      - {name: step, description: "The gap between thresholds, with up to six decimals and 10,000 steps."}
      - {name: bin_width, description: The width of a bin in signal_histogram.}
    data_tests:
      - holds:
          name: signal_sweeps_have_a_direction_and_up_to_10000_steps
          arguments:
            condition: >
              signal_name is not null and direction in ('at_or_below', 'at_or_above')
              and step >= 0.000001 and bin_width >= 0.000001
              and last_threshold - first_threshold between 0 and 10000 * step
      - names_known_layouts

  - name: zone_bounds
    description: One row per zone in the plane of two signals. The first match wins, and a blank bound is open.
    config:
      column_types:
        layouts: string
        zone_order: integer
        zone: string
        x_signal: string
        y_signal: string
        x_min: double
        x_max: double
        y_min: double
        y_max: double
        includes_max: boolean
    columns:
      - {name: layouts, description: "Layout names between bars, or blank for every layout."}
      - {name: includes_max, description: Whether a value on `x_max` or `y_max` is inside. One on a minimum always is.}
    data_tests:
      - holds:
          name: zone_bounds_are_named_and_ordered
          arguments:
            condition: >
              zone is not null and zone_order >= 1 and includes_max is not null
              and coalesce(x_min <= x_max, true) and coalesce(y_min <= y_max, true)
      - names_known_layouts

  - name: detector_scenarios
    description: One row per imagined detector, given by its recall and either its false alarm rate or its precision.
    config:
      column_types:
        scenario_order: integer
        scenario: string
        fraud_recall: double
        false_alarm_rate: double
        alert_precision: double
        notebook_charges_reviews: boolean
        business_impact: string
    columns:
      - {name: false_alarm_rate, description: The share of legitimate transactions alerted.}
      - {name: notebook_charges_reviews, description: Whether `notebook_cost` charges a review for each caught fraud.}
    data_tests:
      - holds:
          name: detector_scenarios_give_a_false_alarm_rate_or_a_precision
          arguments:
            condition: >
              fraud_recall between 0 and 1
              and (
                  (false_alarm_rate between 0 and 1 and alert_precision is null)
                  or (alert_precision > 0 and alert_precision <= 1 and false_alarm_rate is null)
              )
