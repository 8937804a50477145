models:
  - name: int_analysis_days
    description: >
      One row per local day, with a day_digest that also changes with the seeds of sweeps, zones and buckets, and with
      the kept_share of its legitimate rows, from which the distributions draw their sample_share.

  - name: int_daily_amounts
    description: One row per local day, amount and label, with its mature transactions.

  - name: int_daily_buckets
    description: One row per local day, hour, bucket of amounts and label, with its mature transactions.

  - name: int_daily_quality
    description: One row per local day, with its blank values and its mature rows that repeat another's contents.

  - name: int_daily_segments
    description: One row per local day, segment and label, with its mature transactions.

  - name: int_daily_sweeps
    description: >
      One row per local day, swept signal, histogram bin, place among the thresholds and label, with its mature
      transactions.

  - name: int_daily_signals
    description: One row per mature fraud, and per legitimate transaction in the kept_share, with signals by position.

  - name: int_distribution_sample
    description: >
      One row per mature fraud, and per legitimate transaction in the seeded sample, with signals by position.
      `weight` is the number of transactions that a row stands for.

  - name: int_sampled_values
    description: One row per signal value in distribution_sample.

  - name: int_signal_distances
    description: One row per signal that both classes have, with the Kolmogorov-Smirnov distance between them.

  - name: int_test_statistics
    description: One row per Mann-Whitney test, with its normal deviate, and one for the ANOVA, with its freedom.

  - name: int_p_values
    description: One row per test in test_statistics and per signal in signal_distances, with its p-value from SciPy.

  - name: int_swept_signals
    description: One row per sweep that applies to this layout.

  - name: int_swept_values
    description: One row per swept signal and mature transaction.

  - name: int_zone_points
    description: One row per mature transaction, with the two zone signals as x and y. Empty without zones.

  - name: int_zoned_transactions
    description: >
      One row per point that is a fraud or in the kept_share, with the first zone that matches. The other points have
      one row per local day and zone, with no arrival_order, their total amount and their mean position.

unit_tests:
  - name: a_point_on_a_boundary_falls_in_the_first_zone_that_includes_it
    model: int_zoned_transactions
    overrides: &first_build
      macros: {is_incremental: false}
    given:
      - &one_day
        input: ref('fraud_warehouse', 'int_analysis_days')
        rows: [{occurred_on: "2025-01-01"}]
      - input: ref('zone_bounds')
        format: csv
        rows: |
          zone_order,zone,x_min,x_max,y_max,includes_max
          1,critical,,-10,-5,false
          2,high,,-5,-3,false
          3,moderate,-3,0,,true
      - input: ref('fraud_warehouse', 'int_zone_points')
        format: csv
        rows: |
          occurred_on,is_fraud,arrival_order,x_value,y_value
          2025-01-01,true,1,-10.01,-5.01
          2025-01-01,true,2,-10,-6
          2025-01-01,true,3,-11,-5
          2025-01-01,true,4,-3,9
          2025-01-01,true,5,0,
          2025-01-01,true,6,0.01,0
          2025-01-01,true,7,,-6
    expect:
      format: csv
      rows: |
        arrival_order,zone,zone_order
        1,critical,1
        2,high,2
        3,high,2
        4,moderate,3
        5,moderate,3
        6,no zone,4
        7,no zone,4

  - name: a_value_lies_on_a_step_or_beside_it_and_a_blank_nowhere
    model: int_daily_sweeps
    overrides: *first_build
    given:
      - *one_day
      - input: ref('fraud_warehouse', 'int_swept_signals')
        rows:
          - {signal_name: down, first_threshold: 0.7, step: 0.1, last_step: 2}
          - {signal_name: up, first_threshold: 0.1, step: 0.1, last_step: 2}
      - input: ref('fraud_warehouse', 'int_swept_values')
        format: csv
        rows: |
          occurred_on,signal_name,signal_value
          2025-01-01,down,-50
          2025-01-01,down,0.8
          2025-01-01,down,0.9000001
          2025-01-01,down,
          2025-01-01,up,0.0999999
          2025-01-01,up,0.3
          2025-01-01,up,50
    expect:
      format: csv
      rows: |
        signal_name,step_position
        down,-0.5
        down,1
        down,2.5
        down,
        up,-0.5
        up,2
        up,2.5

  - name: a_bucket_includes_its_lower_edge_and_second_3599_is_in_hour_0
    model: int_daily_buckets
    overrides: *first_build
    given:
      - *one_day
      - input: ref('amount_buckets')
        rows: [{bucket: large, lower_edge: 10}, {bucket: micro}, {bucket: small, lower_edge: 1}]
      - input: ref('fraud_warehouse', 'int_mature_transactions')
        format: csv
        rows: |
          occurred_on,occurred_local_at,has_clock_time,amount
          2025-01-01,2025-01-01 00:00:00,true,0
          2025-01-01,2025-01-01 00:59:59,true,0.99
          2025-01-01,2025-01-01 01:00:00,true,1
          2025-01-01,2025-01-01 00:00:00,false,10
    expect:
      format: csv
      rows: |
        bucket_order,bucket,hour_of_day,row_count
        1,micro,0,2
        2,small,1,1
        3,large,,1
