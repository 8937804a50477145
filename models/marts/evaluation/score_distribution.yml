models:
  - name: score_distribution
    description: >
      One row per model version, detector, split and bin of its score that has rows. How far apart does it put frauds
      and legitimate transactions?
    data_tests:
      - has_key:
          name: score_distribution_key
          arguments: {columns: [model_version, detector, split, bin_order]}
      - holds:
          name: score_distribution_in_range
          arguments:
            condition: >
              bin_order between 1 and 40 and bin_low < bin_high and frauds + legitimate > 0
    columns:
      - {name: model_version, data_type: integer, description: '{{ doc("fraud_model_version") }}'}
      - {name: detector, data_type: string, description: '{{ doc("fraud_detector") }}'}
      - {name: split, data_type: string, description: '{{ doc("fraud_judged_split") }}'}
      - name: bin_order
        data_type: integer
        description: >
          The bin's place among 40 of equal width. The first and last also hold the scores beyond them.
      - {name: bin_low, data_type: double, description: "The bin's lower edge, which it includes."}
      - {name: bin_high, data_type: double, description: "The bin's upper edge."}
      - {name: frauds, data_type: bigint, description: "Frauds in the bin."}
      - {name: legitimate, data_type: bigint, description: "Legitimate transactions in the bin."}
      - {name: share_of_frauds, data_type: double, description: "The bin's share of the split's frauds."}
      - name: share_of_legitimate
        data_type: double
        description: >
          The bin's share of the split's legitimate transactions.
