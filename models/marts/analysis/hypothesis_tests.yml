models:
  - name: hypothesis_tests
    description: >
      One row per test that the data allow. Could the differences between fraud and the rest be chance?
    data_tests:
      - has_key: {arguments: {columns: [test_name]}}
      - holds:
          name: hypothesis_tests_is_in_range
          arguments:
            condition: >
              statistic >= 0 and p_value between 0 and 1
    columns:
      - {name: test_name, data_type: string, description: The claim tested.}
      - {name: method, data_type: string, description: "Mann-Whitney U (with tie and continuity corrections), one-way ANOVA or Kolmogorov-Smirnov."}
      - {name: signal_name, data_type: string, description: The signal compared between the classes; null where the label is compared.}
      - {name: is_two_sided, data_type: boolean, description: Whether a difference either way counts.}
      - {name: statistic, data_type: double, description: "U, F or D."}
      - {name: p_value, data_type: double, description: The chance of so large a difference if there were none.}
      - {name: is_sampled, data_type: boolean, description: '{{ doc("fraud_is_sampled") }}'}
