"""EC2's quotas on running vCPUs, as Service Quotas names them (2026-12). A new account has 0 for every GPU family."""

import re
from typing import NamedTuple

# A pattern for the type's family, the quota's name for it, and the codes for on demand and for spot.
_FAMILIES = (
    (r"(g|gr|vt)\d", "G and VT", "L-DB2E81BA", "L-3819A6DF"),
    (r"p\d", "P", "L-417A185B", "L-7212CCBC"),
    (r"x\d", "X", "L-7295265B", "L-E3A00192"),
    (r"f\d", "F", "L-74FC7D96", "L-88CF9481"),
    (r"hpc\d", "HPC", "L-F7808C92", None),
    (r"u[\d-]", "High Memory", "L-43DA4232", None),
    (r"([acdhimrtz]|im|is)\d", "Standard", "L-1216C47A", "L-34B43A08"),
)


class VcpuQuota(NamedTuple):
    name: str
    code: str | None


def vcpu_quota(instance_type: str, spot: bool) -> VcpuQuota:
    known = (row[1:] for row in _FAMILIES if re.match(row[0], instance_type))
    family, on_demand_code, spot_code = next(known, (instance_type.partition(".")[0], None, None))
    if spot:
        return VcpuQuota(f"All {family} Spot Instance Requests", spot_code)
    return VcpuQuota(f"Running On-Demand {family} instances", on_demand_code)
