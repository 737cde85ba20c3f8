"""The Pulumi plugins `aws` and `random`, made from parts that package registries carry.

Each official plugin is Pulumi's Terraform bridge around a Terraform provider. This program runs the same bridge and
provider, and proxies the engine's calls to the bridge. The proxy translates type tokens and the few properties whose
shape differs. After a failed create or update, it also gives the engine the state that the official plugin would.

Usage: python bridged_plugin.py PACKAGE BRIDGE TERRAFORM_PROVIDER [the engine's arguments]
"""

import json
import re
import subprocess
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from typing import Any

import grpc
from google.protobuf.json_format import MessageToDict
from google.protobuf.message_factory import GetMessageClass
from pulumi.runtime.proto import plugin_pb2, provider_pb2, status_pb2

SERVICE = provider_pb2.DESCRIPTOR.services_by_name["ResourceProvider"]
NO_SIZE_LIMITS = [("grpc.max_receive_message_length", -1), ("grpc.max_send_message_length", -1)]

# The irregular names. A regular Terraform name joins the module and the resource, as in `eks_node_group`, except that
# the modules ec2 and index add no prefix.
TERRAFORM_NAMES = {
    "autoscaling/getAmiIds": "autoscaling_groups",
    "autoscaling/tag": "autoscaling_group_tag",
    "ec2/tag": "ec2_tag",
    "index/randomPassword": "password",
    "lb/loadBalancer": "lb",
    "rds/getInstance": "db_instance",
    "rds/instance": "db_instance",
    "rds/subnetGroup": "db_subnet_group",
}
# Properties, at any depth, that are an object in the official plugin and a list of one in the bare bridge.
LISTS_OF_ONE = {
    "eks/cluster": {"certificateAuthority": "certificateAuthorities"},
    "eks/getCluster": {"vpcConfig": "vpcConfigs"},
    "s3/bucketLifecycleConfiguration": {
        "abortIncompleteMultipartUpload": "abortIncompleteMultipartUploads",
        "expiration": "expirations",
        "filter": "filters",
        "noncurrentVersionExpiration": "noncurrentVersionExpirations",
    },
}
# Properties that are a list of one in the official plugin and an object in the bare bridge.
OBJECTS = {"route53/record": {"alias": "aliases"}}
# Top-level properties that the official plugin renames, with their names in the bare bridge.
RENAMED = {"cloudwatch/metricAlarm": {"name": "alarmName"}, "sns/topicSubscription": {"topic": "topicArn"}}
# Pulumi's placeholder for a value that a preview cannot know.
UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9"
# The AWS provider's error for a resource that was created, and has an ID, but never became ready.
NEVER_READY = re.compile(r"waiting for [^(]+\((?P<id>[^)]+)\) create")


def bridged_token(token: str) -> str:
    """Translates a type token: `aws:eks/nodeGroup:NodeGroup` becomes `aws:index/eksNodeGroup:EksNodeGroup`."""
    package, path, _ = token.split(":")
    if package == "pulumi":
        return token
    module, name = path.split("/")
    verb = "get" if re.match("get[A-Z]", name) else ""
    words = re.sub("(?<!^)([A-Z])", r"_\1", name.removeprefix(verb)).lower()
    terraform = TERRAFORM_NAMES.get(path) or (words if module in ("ec2", "index") else f"{module}_{words}")
    title = verb + "".join(word.capitalize() for word in terraform.split("_"))
    return f"{package}:index/{title[0].lower()}{title[1:]}:{title}"


def retype(request: Any) -> str:
    """Rewrites the request's token in place, and returns the `module/name` of its resource or function, if any."""
    if hasattr(request, "tok"):
        function: str = request.tok.split(":")[1]
        request.tok = bridged_token(request.tok)
        return function
    if not getattr(request, "urn", ""):
        return ""
    stack, project, types, request.name = request.urn.split("::", 3)
    token: str = types.rpartition("$")[2]
    request.type = bridged_token(token)
    request.urn = "::".join([stack, project, request.type, request.name])
    return token.split(":")[1]


def structs(message: Any) -> list[Any]:
    """Every Struct in a protobuf message, the inner ones first."""
    found = []
    if message.DESCRIPTOR.name == "Struct":
        children = list(message.fields.values())
    elif message.DESCRIPTOR.name == "ListValue":
        children = list(message.values)
    else:
        children = [value for _, value in message.ListFields() if hasattr(value, "DESCRIPTOR")]
    for child in children:
        found += structs(child)
    return [*found, message] if message.DESCRIPTOR.name == "Struct" else found


def wrap(message: Any, plurals: Mapping[str, str]) -> None:
    """Replaces each object under a singular key with a list of one under the plural key, at any depth."""
    for singular, plural in plurals.items():
        for struct in structs(message):
            if singular in struct.fields and struct.fields[singular].HasField("struct_value"):
                struct.fields[plural].list_value.values.append(struct.fields[singular])
                del struct.fields[singular]


def unwrap(message: Any, plurals: Mapping[str, str]) -> None:
    """Reverses `wrap`."""
    for singular, plural in plurals.items():
        for struct in structs(message):
            if plural in struct.fields and len(values := struct.fields[plural].list_value.values) == 1:
                struct.fields[singular].CopyFrom(values[0])
                del struct.fields[plural]


def rename(message: Any, new_names: Mapping[str, str]) -> None:
    """Renames top-level properties, in each of the message's sets of inputs or outputs."""
    for _, struct in message.ListFields():
        if getattr(getattr(struct, "DESCRIPTOR", None), "name", "") == "Struct":
            for old in new_names.keys() & struct.fields.keys():
                struct.fields[new_names[old]].CopyFrom(struct.fields[old])
                del struct.fields[old]


def list_default_tags(request: Any) -> None:
    """The engine sends `aws:defaultTags` as an object or as its JSON, and the bare bridge wants a list of one."""
    for struct in structs(request):
        if "defaultTags" in struct.fields:
            given = MessageToDict(struct)["defaultTags"]
            value = json.loads(given) if isinstance(given, str) else given
            struct["defaultTags"] = [value] if isinstance(value, dict) else value


def call(channel: Any, method: Any, request: Any) -> Any:
    reply = channel.unary_unary(f"/{SERVICE.full_name}/{method.name}")(request.SerializeToString())
    return GetMessageClass(method.output_type).FromString(reply)


def partial_state(channel: Any, method: Any, request: Any, reason: str) -> Any:
    """The state that the official plugin records after a failed step, or None if it records nothing.

    The official plugin returns the planned state as if the step had worked (pulumi-terraform-bridge,
    pkg/tfbridge/provider.go). The bare bridge keeps the old state. Without this function, a retry that does nothing on
    AWS would succeed in the sandbox.
    """
    if method.name == "Update" and not request.preview:
        resource_id, before = request.id, MessageToDict(request.olds)
    elif method.name == "Create" and not request.preview and (made := NEVER_READY.search(reason)):
        resource_id, before = made["id"], {"id": made["id"]}
    else:
        return None
    request.preview = True
    planned = MessageToDict(call(channel, method, request).properties)
    known = {key: value for key, value in planned.items() if UNKNOWN not in json.dumps(value)}
    # This property tells the bridge how to turn the old outputs into Terraform's state. It is wrong for the new ones.
    before.pop("__pulumi_raw_state_delta", None)
    state = provider_pb2.ErrorResourceInitFailed(id=resource_id, reasons=[reason])
    state.properties.update(before | known)
    return state


def abort_with_state(context: Any, state: Any) -> None:
    status = status_pb2.Status(code=grpc.StatusCode.UNKNOWN.value[0], message=state.reasons[0])
    status.details.add().Pack(state)
    context.set_trailing_metadata([("grpc-status-details-bin", status.SerializeToString())])
    context.abort(grpc.StatusCode.UNKNOWN, status.message)


def translate_reply(reply: Any, resource: str) -> Any:
    unwrap(reply, LISTS_OF_ONE.get(resource, {}))
    wrap(reply, OBJECTS.get(resource, {}))
    rename(reply, {bare: official for official, bare in RENAMED.get(resource, {}).items()})
    return reply


def forwarder(package: str, channel: Any, method: Any) -> Any:
    """The gRPC handler that translates one method's requests for the bridge, and its replies for the engine."""

    def handle(request: Any, context: Any) -> Any:
        if method.name == "GetPluginInfo":
            return plugin_pb2.PluginInfo(version=version(f"pulumi_{package}"))
        if "Config" in method.name:
            list_default_tags(request)
        resource = retype(request)
        wrap(request, LISTS_OF_ONE.get(resource, {}))
        unwrap(request, OBJECTS.get(resource, {}))
        rename(request, RENAMED.get(resource, {}))
        try:
            return translate_reply(call(channel, method, request), resource)
        except grpc.RpcError as error:
            if state := partial_state(channel, method, request, error.details()):
                abort_with_state(context, translate_reply(state, resource))
            context.set_trailing_metadata(error.trailing_metadata())
            context.abort(error.code(), error.details())

    request_type = GetMessageClass(method.input_type)
    return grpc.unary_unary_rpc_method_handler(handle, request_type.FromString, lambda reply: reply.SerializeToString())


def main() -> None:
    package, bridge_program, provider, *engine_arguments = sys.argv[1:]
    with subprocess.Popen([bridge_program, *engine_arguments], stdout=subprocess.PIPE, text=True) as bridge:
        assert bridge.stdout
        channel = grpc.insecure_channel(f"127.0.0.1:{bridge.stdout.readline().strip()}", NO_SIZE_LIMITS)
        parameters = provider_pb2.ParameterizeRequest.ParametersArgs(args=[provider, f"--provider-name={package}"])
        call(channel, SERVICE.methods_by_name["Parameterize"], provider_pb2.ParameterizeRequest(args=parameters))

        server = grpc.server(ThreadPoolExecutor(256), options=NO_SIZE_LIMITS)
        handlers = {
            method.name: forwarder(package, channel, method)
            for method in SERVICE.methods
            if not method.server_streaming
        }
        server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(SERVICE.full_name, handlers)])
        port = server.add_insecure_port("127.0.0.1:0")
        server.start()
        print(port, flush=True)  # The engine reads a plugin's port from the plugin's first line of output.


if __name__ == "__main__":
    main()
