"""deploy/kubernetes, as a real API server on loopback takes it. No container runs."""

import http.client
import json
import secrets
import ssl
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest
import trustme

from driftlands.cli.host import command as host_command
from scripts.servers import free_port, is_listening, start_logged, wait_until_up
from tests.support.fleet import eventually
from tests.support.operating import CONTENT
from tests.support.tools import from_ci_tools

MANIFESTS = Path(__file__).parents[2] / "deploy/kubernetes"
PATHS = {
    "deployment": "/apis/apps/v1/namespaces/game/deployments",
    "service": "/api/v1/namespaces/game/services",
    "disruption-budget": "/apis/policy/v1/namespaces/game/poddisruptionbudgets",
    "autoscaler": "/apis/autoscaling/v2/namespaces/game/horizontalpodautoscalers",
}
NAMESPACE = """
metadata:
  name: game
  labels: {pod-security.kubernetes.io/warn: restricted}
"""


@pytest.fixture(scope="module")
def create(tmp_path_factory):
    """Gives the status, the object or the refusal, and any warning."""
    programs, folder = from_ci_tools("kubernetes") / "bin", tmp_path_factory.mktemp("kubernetes")
    port, etcd_port, peer_port, token = free_port(), free_port(), free_port(), secrets.token_hex()
    authority, tls = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(tls)
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
        pem := folder / "server.pem"
    )
    (folder / "tokens").write_text(f"{token},admin,1,system:masters\n")
    etcd_url, log = f"http://127.0.0.1:{etcd_port}", folder / "log"
    etcd = {
        "data-dir": folder / "etcd",
        "listen-client-urls": etcd_url,
        "advertise-client-urls": etcd_url,
        "listen-peer-urls": f"http://127.0.0.1:{peer_port}",
        "unsafe-no-fsync": "true",
    }
    api = {
        "etcd-servers": etcd_url,
        "bind-address": "127.0.0.1",
        "advertise-address": "127.0.0.1",
        "endpoint-reconciler-type": "none",
        "secure-port": port,
        "tls-cert-file": pem,
        "tls-private-key-file": pem,
        "token-auth-file": folder / "tokens",
        "service-account-issuer": "https://127.0.0.1",
        "service-account-key-file": pem,
        "service-account-signing-key-file": pem,
        "service-cluster-ip-range": "10.96.0.0/24",
        "watch-cache": "false",
    }

    def post(path, manifest, query=""):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/yaml"}
        with closing(http.client.HTTPSConnection("127.0.0.1", port, context=tls)) as connection:
            connection.request("POST", f"{path}?fieldValidation=Strict{query}", manifest, headers)
            answer = connection.getresponse()
            return answer.status, json.load(answer), answer.getheader("Warning")

    def is_ready():
        with suppress(OSError, ValueError):
            post("/api/v1/namespaces", NAMESPACE)
            probe = "{metadata: {name: probe}, spec: {ports: [{port: 1}]}}"
            return post(PATHS["service"], probe)[0] == 201

    with ExitStack() as running:
        for name, flags, its_port in (("etcd", etcd, etcd_port), ("kube-apiserver", api, port)):
            command = [programs / name, *(f"--{flag}={value}" for flag, value in flags.items())]
            process = running.enter_context(start_logged(command, log))
            running.callback(process.kill)
            wait_until_up(process, lambda its_port=its_port: is_listening(its_port), log)
        eventually(is_ready)
        yield lambda kind, manifest: post(PATHS[kind], manifest.encode(), "&dryRun=All")


def manifest(kind):
    return (MANIFESTS / f"{kind}.yaml").read_text("utf-8")


@pytest.fixture(scope="module")
def specs(create):
    answers = {path.stem: create(path.stem, manifest(path.stem)) for path in MANIFESTS.iterdir()}
    for kind, (status, made, warning) in answers.items():
        assert (status, warning) == (201, None), (kind, made)
    return {kind: made["spec"] for kind, (_, made, _) in answers.items()}


def test_the_manifests_are_taken_and_point_at_one_another(specs):
    labels = specs["deployment"]["template"]["metadata"]["labels"]
    assert specs["service"]["selector"] == labels
    assert specs["disruption-budget"]["selector"]["matchLabels"] == labels
    assert specs["autoscaler"]["scaleTargetRef"]["name"] == "driftlands"


def test_the_pod_fits_the_host(specs):
    pod, lease_s = specs["deployment"]["template"]["spec"], CONTENT.fleet.lease_s
    [host] = pod["containers"]
    assert {each["name"] for each in host["env"]} <= {each.envvar for each in host_command.params}
    assert host["livenessProbe"]["httpGet"]["path"] == "/livez"
    assert host["readinessProbe"]["httpGet"]["path"] == "/readyz"
    stop_s = host["lifecycle"]["preStop"]["sleep"]["seconds"] + CONTENT.saving.lazy_flush_s
    assert pod["terminationGracePeriodSeconds"] > stop_s + lease_s
    assert specs["deployment"]["minReadySeconds"] >= lease_s
    target = specs["autoscaler"]["metrics"][0]["resource"]["target"]["averageUtilization"]
    assert target / 100 < CONTENT.netcode.room.max_load


def test_the_server_would_notice_a_slip(create):
    deployment = manifest("deployment")
    assert create("deployment", deployment.replace("readinessProbe", "readyProbe"))[0] == 400
    assert create("deployment", deployment.replace("Seconds: 25", "Seconds: 2"))[0] == 422
    assert (
        "runAsNonRoot" in create("deployment", deployment.replace("Root: true", "Root: false"))[2]
    )
