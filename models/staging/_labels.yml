models:
  - name: clock
    description: >
      One row. "Now" is the latest transaction or label report loaded, so that a build is repeatable.

  - name: default_labels
    description: >
      One row per transaction whose own file gave it a label, known after the label delay; the latest export wins.
      Under a feed of frauds alone, also one per transaction that the feed has passed in silence. A payment that the
      service declined is here only as a fraud.

  - name: label_history
    description: >
      One row per transaction and stretch of time over which it had one label. A report overrides the label in the
      transaction's own file. Labels that become known after now are here too, so filter on known_at.

  - name: labelled_transactions
    description: >
      One row per transaction, with its label as known now and whether it is mature.
    data_tests:
      - has_key:
          name: labelled_transactions_key
          arguments: {columns: [transaction_id]}

  - name: mature_transactions
    description: >
      One row per mature, labelled transaction: all that rates, training and evaluation may use.
