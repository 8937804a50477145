models:
  - name: int_daily_outcomes
    description: >
      One row per local day, with what came of its test and live decisions. All is null on a day that has none.

  - name: int_daily_rule_hits
    description: >
      One row per local day, back-tested rule, whether it hit, and what is known of the transactions. cases are the
      mature accounts that it hit that day.

  - name: int_daily_scores
    description: >
      One row per hour, probability to within 5% and what is known of the paid transactions, with their mean time and
      probability.

  - name: int_drift_days
    description: >
      One row per local day, with a day_digest that changes with its features, and not with the labels that come later.
      Drift is measured on no more than drift_share of its rows.

  - name: int_daily_features
    description: One row per transaction in its day's drift_share, which is some 20,000 at most, with its features.

  - name: int_drift_sample
    description: >
      One row per transaction that feature_drift looks at: a stable sample of the champion's train and validation
      periods and of each of the last 12 weeks after them.

  - name: int_drift_shares
    description: >
      One row per week, feature and bin of its values, with the share of the sampled rows that fall in it.

  - name: int_let_through
    description: >
      One row per recent paid transaction that got no alert, with its label as a refit would learn it.

  - name: int_mining_periods
    description: >
      One row per period that rules are mined from. Of the latest period_frauds frauds that were let through, it holds
      the first 60%, and leaves the rest for the back-test.

  - name: int_mining_rows
    description: >
      One row per such period and sampled transaction in it, with the features that a rule may name.

  - name: int_mined_conditions
    description: >
      One row per condition of a mined rule, before its back-test.

  - name: int_weekly_frauds
    description: >
      One row per recent week and paid fraud in it, or in one of the weeks_compared before it that was known at the same age.

  - name: int_segment_weeks
    description: One row per recent week and segment with fraud, and whether its rise is beyond chance.

  - name: int_unreported_fraud
    description: >
      One row per local month and week. `reported` frauds have come where the model expects expected_reports by now, and
      it expects `hidden` more. Frauds that a verdict found first are only in the known_ columns.

  - name: int_fraud_surges
    description: >
      One row per week with fraud still to be reported. surge is its fraud over what the model expects, as far as its
      reports and verdicts show.
