models:
  - name: study_ledger
    config: {enabled: "{{ (true if var('fraud_lab') else false) | as_bool }}"}
    description: >
      One row per model version, study, trial and split that it was judged on. A study runs once for a version.

  - name: study_results
    config: {enabled: "{{ (true if var('fraud_lab') else false) | as_bool }}"}
    description: >
      One row per row of study_ledger whose model version still stands.
