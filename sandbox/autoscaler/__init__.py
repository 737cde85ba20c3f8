"""A stand-in for Cluster Autoscaler 1.36 on AWS, for machines that lack the real one.

It takes the real one's flags and reads what the real one reads. It keeps the habits that hurt, since the platform must
work in spite of them: a request is granted before any node exists, a booking is counted beside its running pods, and
AWS is read once a minute. It does not model affinity between pods, topology spread, volume zones or disruption budgets.
"""
