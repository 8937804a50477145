models:
  - name: cohens_d_ranking
    description: >
      One row per signal. Which signals separate fraud best?
    data_tests:
      - has_key: {arguments: {columns: [signal_name]}}
      - holds:
          name: cohens_d_ranking_is_in_range
          arguments:
            condition: >
              ks_statistic between 0 and 1 and ks_p_value between 0 and 1 and coalesce(abs(correlation), 0) <= 1
    columns:
      - {name: signal_name, data_type: string, description: '{{ doc("fraud_signal_name") }}'}
      - {name: separation_rank, data_type: integer, description: 1 for the largest `cohens_d`.}
      - {name: legit_mean, data_type: double, description: The mean among legitimate transactions.}
      - {name: fraud_mean, data_type: double, description: The mean among frauds.}
      - {name: cohens_d, data_type: double, description: "The absolute gap between the means, over the pooled standard deviation."}
      - {name: overall_d, data_type: double, description: The same gap over the standard deviation of all transactions.}
      - {name: ks_statistic, data_type: double, description: The two-sample Kolmogorov-Smirnov statistic.}
      - {name: ks_p_value, data_type: double, description: "Its two-sided, large-sample p-value."}
      - {name: correlation, data_type: double, description: Pearson's correlation with the label.}
      - {name: is_sampled, data_type: boolean, description: '{{ doc("fraud_is_sampled") }}'}
