models:
  - name: autoencoder_loss
    config: {enabled: "{{ (true if var('fraud_lab') else false) | as_bool }}"}
    description: >
      One row per model version and epoch. Had the autoencoder settled when its training ended? Empty until the lab
      has run.
    data_tests:
      - has_key:
          name: autoencoder_loss_key
          arguments: {columns: [model_version, epoch]}
      - holds:
          name: autoencoder_loss_in_range
          arguments:
            condition: >
              epoch >= 1 and loss >= 0
    columns:
      - {name: model_version, data_type: integer, description: '{{ doc("fraud_model_version") }}'}
      - {name: epoch, data_type: integer, description: "Passes over the training rows so far."}
      - name: loss
        data_type: double
        description: >
          Half the mean squared reconstruction error on legitimate training rows, with a small weight penalty.
