models:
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
    description: One row per point, with the first zone that matches.

unit_tests:
  - name: a_point_on_a_boundary_falls_in_the_first_zone_that_includes_it
    model: int_zoned_transactions
    given:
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
          arrival_order,x_value,y_value
          1,-10.01,-5.01
          2,-10,-6
          3,-11,-5
          4,-3,9
          5,0,
          6,0.01,0
          7,,-6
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
