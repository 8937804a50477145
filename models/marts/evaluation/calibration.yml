models:
  - name: calibration
    description: >
      One row per model version, split and bin of fraud_probability that has rows. Does a probability of 0.3 mean that
      three in ten are fraud?
    data_tests:
      - has_key:
          name: calibration_key
          arguments: {columns: [model_version, split, bin_order]}
      - holds:
          name: calibration_in_range
          arguments:
            condition: >
              mean_probability between bin_low - 1e-9 and bin_high + 1e-9 and frauds between 0 and transactions
    columns:
      - {name: model_version, data_type: integer, description: '{{ doc("fraud_model_version") }}'}
      - {name: split, data_type: string, description: '{{ doc("fraud_judged_split") }}'}
      - {name: bin_order, data_type: integer, description: "The bin's place, from the lowest."}
      - {name: bin_low, data_type: double, description: "The bin's lower edge, which it includes."}
      - {name: bin_high, data_type: double, description: "The bin's upper edge."}
      - {name: transactions, data_type: bigint, description: "Labelled transactions in the bin."}
      - {name: frauds, data_type: bigint, description: "The frauds among them."}
      - {name: mean_probability, data_type: double, description: "The fraud rate that the model expected."}
      - {name: fraud_rate, data_type: double, description: "The fraud rate that came about."}
      - {name: fraud_rate_low, data_type: double, description: '{{ doc("fraud_fraud_rate_low") }}'}
      - {name: fraud_rate_high, data_type: double, description: '{{ doc("fraud_fraud_rate_high") }}'}
