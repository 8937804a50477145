models:
  - name: study_ledger
    description: >
      One row per model version, study, trial and split that it was judged on. A study runs once for a version.

  - name: study_results
    description: >
      The rows of study_ledger whose model version still stands.
