"""AWS's list prices in us-east-1, in US dollars. Other regions mostly cost more."""

from .data import date_of, entries

REGION = "us-east-1"
HOURS_A_MONTH = 730

# An hour. AWS's announcement of extended support pricing (2024), unchanged in cloudburn.io's EKS guide of 2026-04.
CLUSTER = 0.10
CLUSTER_IN_EXTENDED_SUPPORT = 0.60
# An hour, an hour, and a GiB-month of gp3. From the recorded estimates in Infracost's tests (Apache-2.0), read 2026-12.
NAT_GATEWAY = 0.045
LOAD_BALANCER = 0.0225
VOLUME = 0.08
# PostgreSQL in one zone: an hour (infratally.com's RDS guide, 2026), and a GiB-month of gp3 (usage.ai's, 2026-06).
_DATABASES = {"db.t4g.micro": 0.016, "db.t4g.small": 0.032, "db.t4g.medium": 0.065}
DATABASE_STORAGE = 0.115


def hourly(instance_type: str) -> float | None:
    """On demand, of an EC2 type or an RDS class."""
    price: float | None = entries("prices").get(instance_type) or _DATABASES.get(instance_type)
    return price


def date() -> str:
    """Of the EC2 prices, which are most of any bill."""
    return date_of("prices")
