"""What the fraud_lab var asks for."""

from fraud_warehouse.refusal import Refusal


def switched_on(switch: object) -> list[str]:
    if not switch:
        return []
    # Slow to import, and most builds have no lab.
    from fraud_warehouse.detectors.registry import LAB
    from fraud_warehouse.lab.studies import STUDIES

    known = [*LAB, *STUDIES]
    if switch is True:
        return known
    names = switch if isinstance(switch, list) else [switch]
    for name in names:
        if name not in known:
            raise Refusal(
                f"fraud_lab has '{name}'. Give true, false, or a list of some of: {', '.join(known)}."
            )
    return names
