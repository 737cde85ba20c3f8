"""Decides whether an edit is safe for a stack that is deployed, and which data outlives the edit.

`diff` and `pulumi up` apply the same rules to the same `Facts`. They differ only in where the earlier facts come from:
`diff` takes them from the old stack file, and `up` from Pulumi's state.
"""
