"""Three real brokers with three listeners each: plain, SASL over TLS, and one that advertises a dead port."""

import subprocess

from cluster import BROKERS, CONTROLLER, Cluster
from kafka import free_ports, run_tool

USER, PASSWORD, STORE_PASSWORD = "teacher", "s3cret = #pass;word", "changeit"


def keytool(*arguments):
    command = ["keytool", *map(str, arguments), "-storepass", STORE_PASSWORD, "-noprompt"]
    subprocess.run(command, check=True, capture_output=True)


class SecureCluster(Cluster):
    def __init__(self, folder):
        self.keys = folder.parent / "keys"
        self.keys.mkdir()
        names = ["-dname", "CN=broker", "-ext", "SAN=ip:127.0.0.1"]
        keytool("-genkeypair", "-alias", "b", "-keyalg", "EC", *names, "-keystore", self.keys / "broker.p12")
        keytool(
            "-exportcert", "-rfc", "-alias", "b", "-keystore", self.keys / "broker.p12", "-file", self.keys / "ca.pem"
        )
        for kind in ("JKS", "PKCS12"):
            store = ["-keystore", self.keys / f"trust.{kind}", "-storetype", kind]
            keytool("-importcert", "-alias", "b", "-file", self.keys / "ca.pem", *store)
        ports = free_ports(3 * len(BROKERS) + 4)
        self.secure, self.misleading, self.nobody = (dict(zip(BROKERS, ports[i:9:3], strict=True)) for i in range(3))
        super().__init__(folder, ports[9:])

    def more_settings(self, node):
        protocols = "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SECURE:SASL_SSL,MISLEADING:PLAINTEXT"
        common = {"listener.security.protocol.map": protocols, "broker.session.timeout.ms": 4_000}
        if node == CONTROLLER:
            return common
        both = (
            f"PLAINTEXT://127.0.0.1:{self.ports[node]},SECURE://127.0.0.1:{self.secure[node]},MISLEADING://127.0.0.1:"
        )
        modules = "org.apache.kafka.common.security"
        user = f'user_{USER}="{PASSWORD}"'
        return {
            **common,
            "listeners": f"{both}{self.misleading[node]}",
            "advertised.listeners": f"{both}{self.nobody[node]}",
            "inter.broker.listener.name": "PLAINTEXT",
            "ssl.keystore.location": self.keys / "broker.p12",
            "ssl.keystore.password": STORE_PASSWORD,
            "sasl.enabled.mechanisms": "PLAIN,SCRAM-SHA-256,SCRAM-SHA-512",
            "listener.name.secure.plain.sasl.jaas.config": f"{modules}.plain.PlainLoginModule required {user};",
            "listener.name.secure.scram-sha-256.sasl.jaas.config": f"{modules}.scram.ScramLoginModule required;",
            "listener.name.secure.scram-sha-512.sasl.jaas.config": f"{modules}.scram.ScramLoginModule required;",
            "offsets.topic.num.partitions": 3,
            "transaction.state.log.num.partitions": 1,
            "group.initial.rebalance.delay.ms": 0,
            "log.cleaner.backoff.ms": 200,
            "log.index.size.max.bytes": 1_000_000,
        }

    def open(self):
        self.start(*BROKERS)
        self.address = ",".join(f"127.0.0.1:{self.ports[node]}" for node in BROKERS)
        for bits in (256, 512):
            user = ["--entity-type", "users", "--entity-name", USER]
            self.tool(
                "org.apache.kafka.tools.ConfigCommand",
                "--alter",
                *user,
                "--add-config",
                f"SCRAM-SHA-{bits}=[password=s3cret]",
            )

    def tool(self, name, *arguments):
        return run_tool(name, "--bootstrap-server", self.address, *map(str, arguments))
