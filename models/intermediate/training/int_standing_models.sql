{{ standing_models(ref('model_ledger')) }}
