models:
  - name: cost_scenarios
    description: >
      One row per imagined detector and cost model. What is a given recall and precision worth on these
      transactions?
    data_tests:
      - has_key: {arguments: {columns: [scenario, cost_model]}}
      - holds:
          name: cost_scenarios_is_in_range
          arguments:
            condition: >
              total_cost >= 0 and abs(missed_fraud_cost + false_alarm_cost + review_cost - total_cost) <= 1e-9 *
              total_cost
    columns:
      - {name: scenario_order, data_type: integer, description: Sorts the scenarios.}
      - {name: scenario, data_type: string, description: The row of the detector_scenarios seed.}
      - {name: cost_model, data_type: string, description: '{{ doc("fraud_cost_model") }}'}
      - {name: frauds_caught, data_type: double, description: "Frauds expected to be alerted, unrounded."}
      - {name: frauds_missed, data_type: double, description: "Frauds expected to get through, unrounded."}
      - {name: false_alarms, data_type: double, description: "Legitimate transactions expected to be alerted, unrounded."}
      - {name: missed_fraud_cost, data_type: double, description: The fees and lost amounts of the missed frauds.}
      - {name: false_alarm_cost, data_type: double, description: The cost of troubling honest customers.}
      - {name: review_cost, data_type: double, description: The cost of reviewing every alert.}
      - {name: total_cost, data_type: double, description: '{{ doc("fraud_total_cost") }}'}
      - {name: net_savings, data_type: double, description: '{{ doc("fraud_net_savings") }}'}
      - {name: notebook_cost, data_type: double, description: "The total as the well-known notebooks figure it, with reviews charged on few alerts or none."}
      - {name: business_impact, data_type: string, description: What the scenario means for the business.}
