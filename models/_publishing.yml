models:
  - name: publication_copies
    description: >
      One row per published file. Publishing starts from a copy of each, which is made here, while the build is loading.

  - name: publish_gate
    description: >
      One row. It comes after every model and seed, so dbt reaches it only when every test has passed. It lists the
      marts, or says why this run must not publish.

  - name: publications
    description: >
      One row per time that marts.duckdb and the service's bundle were replaced.
