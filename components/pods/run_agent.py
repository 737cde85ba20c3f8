"""Runs ClearML's Kubernetes glue for one queue. The clearml-agent package has the class, but no command for it."""

import argparse

from clearml_agent.glue.k8s import K8sIntegration


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--queue", required=True)
    parser.add_argument("--namespace", required=True)
    parser.add_argument("--template", required=True)
    parser.add_argument("--max-pods", required=True, type=int)
    args = parser.parse_args()
    glue = K8sIntegration(template_yaml=args.template, namespace=args.namespace, max_pods_limit=args.max_pods)
    glue.k8s_daemon([args.queue], create_queue=True)


if __name__ == "__main__":
    main()
