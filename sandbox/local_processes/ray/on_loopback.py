"""The `ray` command, for a cluster of several nodes that all listen on loopback. Runs in Ray's own environment.

Ray has one switch for both: with RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER=0 it stays on loopback, but starts no second node.
The processes that this command starts inherit that value. Only this process, which decides about the node, differs.
"""

from importlib import import_module

if __name__ == "__main__":
    vars(import_module("ray._private.services"))["node_ip_address_from_perspective"] = lambda _address: "127.0.0.1"
    vars(import_module("ray._private.ray_constants"))["ENABLE_RAY_CLUSTER"] = True
    import_module("ray.scripts.scripts").main()
