models:
  - name: build_settings
    description: >
      One row, with the layout, environment and vars of this build as JSON. Python models have no Jinja,
      so they read here exactly what the SQL models were compiled with. published_digests are those of the days that the
      last publication was made from.
