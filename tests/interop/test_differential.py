"""One set of requests, in every version that we offer and with many mistakes, goes to real Kafka and to us."""

import tempfile
import time
import unittest
from contextlib import closing
from pathlib import Path

from kafka import Kafka
from mini import Mini
from raw import Connection, batch, schema

T = int(time.time() * 1000) - 60_000
# What belongs to one installation, or is prose.
OWN = {"Port", "ClusterId", "ErrorMessage", "RecordErrors", "ProducerId", "ConfigType", "Documentation", "Synonyms"}
SETTINGS = ["cleanup.policy", "max.message.bytes", "segment.ms"]


def comparable(value, members):
    if isinstance(value, dict) and "BaseOffset" in value:
        # Kafka fills in the log start for some refusals only, and a time for a repeat only. No client reads either.
        return {name: value.get(name) for name in ("Index", "ErrorCode", "BaseOffset")} | (
            {} if value["ErrorCode"] else {"LogStartOffset": value.get("LogStartOffset")}
        )
    if isinstance(value, dict):
        return {name: comparable(it, members) for name, it in value.items() if name not in OWN}
    if isinstance(value, list):
        return sorted((comparable(it, members) for it in value), key=repr)
    return members.get(value, value)


class Script:
    """Each method sends some requests. `answers` gathers what came back."""

    def __init__(self, port, versions):
        self.port, self.versions, self.answers, self.members = port, versions, [], {}

    def ask(self, name, version=None, **fields):
        version = self.versions[name][-1] if version is None else version
        with closing(Connection(self.port)) as connection:
            answer = connection.ask(name, version, **fields)
        if name == "JoinGroup" and answer["MemberId"]:
            self.members.setdefault(answer["MemberId"], f"member {len(self.members)}")
        self.answers.append((name, version, comparable(fields, self.members), comparable(answer, self.members)))
        return answer

    def each(self, name, **fields):
        for version in self.versions[name]:
            self.ask(name, version, **fields)

    def change(self, name, version=None, **fields):
        self.ask(name, version, **fields)
        time.sleep(0.5)  # Kafka's controller answers before its broker has heard.

    def warm_up(self, name, **fields):
        """Kafka refuses the first of these, while it gets ready."""
        with closing(Connection(self.port)) as connection:
            while connection.ask(name, 0, **fields)["ErrorCode"]:
                time.sleep(0.5)
        time.sleep(1)

    def topics(self):
        def topic(name, partitions=1, replicas=1, **configs):
            settings = [{"Name": key.replace("_", "."), "Value": value} for key, value in configs.items()]
            return {"Name": name, "NumPartitions": partitions, "ReplicationFactor": replicas, "Configs": settings}

        small = topic("small", max_message_bytes="200")
        wanted = [topic("t", 2), topic("timed", -1, -1), topic("keyed", cleanup_policy="compact"), small, topic("once")]
        self.change("CreateTopics", Topics=wanted, timeoutMs=9_000)
        time.sleep(2)
        faulty = [topic("t"), topic("a b"), topic("p", 0), topic("r", 1, 9), topic("z", 1, 0), topic("c", nonsense="1")]
        faulty += [topic("v", retention_ms="soon"), topic("fine")]
        self.each("CreateTopics", Topics=faulty, timeoutMs=9_000, validateOnly=True)
        for version in self.versions["CreatePartitions"]:
            grown = [{"Name": name, "Count": count, "Assignments": None} for name, count in (("t", 3), ("nope", 2))]
            self.change("CreatePartitions", version, Topics=grown, TimeoutMs=9_000)
        self.each("Metadata", Topics=[{"Name": "t"}, {"Name": "keyed"}])
        self.ask("Metadata", Topics=[{"Name": "nope"}], AllowAutoTopicCreation=False)
        self.ask("Metadata", Topics=[{"Name": "a b"}], IncludeClusterAuthorizedOperations=True)
        self.ask("Metadata", Topics=[{"Name": "t"}], IncludeTopicAuthorizedOperations=True)
        self.ask("Metadata", Topics=None)

    def produce(self, topic, records, version=None, partition=0, acks=-1):
        data = [{"Name": topic, "PartitionData": [{"Index": partition, "Records": records}]}]
        self.ask("Produce", version, Acks=acks, TimeoutMs=9_000, TopicData=data)

    def writes(self):
        for version in self.versions["Produce"]:
            self.produce("t", batch([T, T + 1]), version)
        self.produce("timed", batch([T, T + 100, T + 100, T + 300, T + 200], attributes=1))
        self.produce("t", batch([T]), acks=2)
        self.produce("t", batch([T]), partition=9)
        self.produce("nope", batch([T]))
        self.produce("nope", batch([T]), acks=0)
        self.produce("keyed", batch([T], key=None))
        self.produce("small", batch([T], size=300))
        self.produce("t", batch([T])[:-1] + b"\1")
        self.produce("t", batch([T]) + batch([T]))
        self.produce("t", batch([T, T], count=1))
        self.produce("t", batch([T], attributes=0x20))
        self.produce("t", batch([T + 9_000_000]))
        self.produce("t", b"")
        for producer in [(5, 0, 0), (5, 0, 2), (5, 0, 0), (5, 0, 9), (5, 1, 4), (5, 1, 0), (5, 0, 4), (6, 0, 7)]:
            self.produce("once", batch([T, T], producer=producer))
        self.warm_up("InitProducerId")
        self.each("InitProducerId", TransactionTimeoutMs=60_000)

    def fetch(self, topic, offset, version=None, isolation=0, **place):
        places = [{"FetchOffset": offset, "PartitionMaxBytes": 9_999, **place}]
        topics = [{"Topic": topic, "Partitions": places}]
        self.ask("Fetch", version, MaxBytes=99_999, IsolationLevel=isolation, Topics=topics)

    def offset(self, topic, timestamp, version=None):
        topics = [{"Name": topic, "Partitions": [{"Timestamp": timestamp}]}]
        self.ask("ListOffsets", version, ReplicaId=-1, Topics=topics)

    def reads(self):
        for version in self.versions["Fetch"]:
            self.fetch("t", 9, version)
        for topic, offset in [("t", 12), ("t", 13), ("t", -5), ("nope", 0), ("timed", 3), ("once", 0)]:
            self.fetch(topic, offset)
        self.fetch("t", 0, PartitionMaxBytes=1)
        self.fetch("t", 10, isolation=1)
        self.fetch("t", 0, Partition=9)
        self.fetch("t", 0, CurrentLeaderEpoch=3)
        for version in self.versions["ListOffsets"]:
            self.offset("t", -1, version)
        for timestamp in (-2, -3, 0, T + 50, T + 100, T + 150, T + 301):
            self.offset("timed", timestamp)
        self.offset("nope", -1)

    def commit(self, group, offset, version=None, topic="t", note="", **member):
        topics = [{"Name": topic, "Partitions": [{"CommittedOffset": offset, "CommittedMetadata": note}]}]
        self.ask("OffsetCommit", version, GroupId=group, Topics=topics, **member)

    def join(self, group, version=None, member="", **other):
        subscription = bytes.fromhex("0000 00000001 0001 74 ffffffff")
        fields = {"SessionTimeoutMs": 60_000, "RebalanceTimeoutMs": 9_000, "ProtocolType": "consumer", **other}
        protocols = [{"Name": "range", "Metadata": subscription}]
        return self.ask("JoinGroup", version, GroupId=group, MemberId=member, Protocols=protocols, **fields)

    def groups(self):
        self.warm_up("FindCoordinator", Key="g")
        self.each("FindCoordinator", Key="g")
        for version in self.versions["JoinGroup"]:
            group, later = f"g{version}", min(version, 3)
            if (joined := self.join(group, version))["ErrorCode"]:
                joined = self.join(group, version, joined["MemberId"])
            me = {"GroupId": group, "MemberId": joined["MemberId"]}
            share = [{"MemberId": me["MemberId"], "Assignment": bytes.fromhex("0000 00000000 ffffffff")}]
            self.ask("SyncGroup", later, GenerationId=1, Assignments=share, **me)
            for generation in (1, 2):
                self.ask("Heartbeat", later, GenerationId=generation, **me)
                self.commit(group, 4, version + 2, MemberId=me["MemberId"], GenerationIdOrMemberEpoch=generation)
            self.ask("DescribeGroups", min(version, 4), Groups=[group, "nope"], IncludeAuthorizedOperations=True)
            self.commit(group, 0)
            self.join(group, version, ProtocolType="connect")
            self.ask("DeleteGroups", version % 2, GroupsNames=[group])
            self.ask("OffsetDelete", GroupId=group, Topics=[{"Name": "t", "Partitions": [{}]}])
            for member in ("nobody", me["MemberId"]):
                self.ask("LeaveGroup", later, GroupId=group, MemberId=member, Members=[{"MemberId": member}])
            self.ask("Heartbeat", later, GenerationId=1, **me)
        self.join("", 2)
        self.join("g0", 2, SessionTimeoutMs=10)
        self.join("g0", 2, "nobody")
        self.ask("SyncGroup", GroupId="nope", MemberId="nobody")

    def commits(self):
        self.commit("alone", 999, note="a note")
        self.commit("alone", 1, topic="nope")
        self.commit("alone", 1, note="x" * 5_000)
        self.commit("nope", 1, MemberId="nobody", GenerationIdOrMemberEpoch=3)
        asked = [{"Name": "t", "PartitionIndexes": [0, 1, 9]}, {"Name": "nope", "PartitionIndexes": [0]}]
        self.each("OffsetFetch", GroupId="alone", Topics=asked)
        self.ask("OffsetFetch", GroupId="g1", Topics=None)
        self.each("ListGroups")
        for group in ("g1", "nope"):
            self.ask("OffsetDelete", GroupId=group, Topics=[{"Name": "t", "Partitions": [{}, {"PartitionIndex": 9}]}])
        self.ask("DeleteGroups", GroupsNames=["alone", "nope"])
        self.ask("DescribeGroups", Groups=["alone", "g1"])
        self.ask("OffsetFetch", GroupId="g1", Topics=None)

    def settings(self):
        def change(request, topic, version=None, **config):
            self.change(request, version, Resources=[{"ResourceType": 2, "ResourceName": topic, "Configs": [config]}])
            resources = [{"ResourceType": 2, "ResourceName": topic, "ConfigurationKeys": SETTINGS}]
            self.each("DescribeConfigs", Resources=resources)

        change("IncrementalAlterConfigs", "small", Name="segment.ms", Value="70000")
        change("IncrementalAlterConfigs", "small", Name="max.message.bytes", ConfigOperation=1, Value=None)
        change("IncrementalAlterConfigs", "keyed", Name="cleanup.policy", ConfigOperation=2, Value="delete")
        change("IncrementalAlterConfigs", "keyed", Name="cleanup.policy", ConfigOperation=3, Value="delete")
        change("IncrementalAlterConfigs", "small", Name="segment.ms", Value="soon")
        change("IncrementalAlterConfigs", "nope", Name="segment.ms", Value="70000")
        for version in self.versions["AlterConfigs"]:
            change("AlterConfigs", "small", version, Name="max.message.bytes", Value=f"{500 + version}")

    def deletions(self):
        for topic, offset in [("t", 5), ("t", 2), ("t", 99), ("timed", -1), ("keyed", 0), ("nope", 0)]:
            self.each("DeleteRecords", Topics=[{"Name": topic, "Partitions": [{"Offset": offset}]}], TimeoutMs=9_000)
        self.fetch("t", 4)
        self.fetch("t", 5)
        self.offset("t", -2)
        self.offset("t", T)
        for version in self.versions["DeleteTopics"]:
            self.change("DeleteTopics", version, TopicNames=["small"], TimeoutMs=9_000)

    def play(self):
        for part in (self.topics, self.writes, self.reads, self.groups, self.commits, self.settings, self.deletions):
            part()
        return self.answers


NAMES = """Produce Fetch ListOffsets Metadata OffsetCommit OffsetFetch FindCoordinator JoinGroup Heartbeat LeaveGroup
SyncGroup DescribeGroups ListGroups CreateTopics DeleteTopics DeleteRecords InitProducerId DescribeConfigs AlterConfigs
CreatePartitions DeleteGroups IncrementalAlterConfigs OffsetDelete"""


class DifferentialTest(unittest.TestCase):
    maxDiff = None

    def test_we_answer_as_kafka_does(self):
        scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))
        mini = self.enterContext(Mini(scratch / "mini", kafka_port=0))
        kafka = self.enterContext(Kafka(scratch / "kafka"))
        kafka.ask("create", "ready")
        mini.call("POST", "ready", {"format": "segments"})

        with closing(Connection(mini.kafka_port)) as connection:
            offered = {it["ApiKey"]: it for it in connection.ask("ApiVersions", 2)["ApiKeys"]}
        self.assertEqual(len(offered), len(NAMES.split()) + 3)  # And ApiVersions, and two that only refuse.
        versions = {}
        for name in NAMES.split():
            ours = offered[schema(f"{name}Request")["apiKey"]]
            versions[name] = range(3 if name == "Produce" else ours["MinVersion"], ours["MaxVersion"] + 1)

        answers = Script(mini.kafka_port, versions).play()
        self.assertEqual({it[:2] for it in answers}, {(name, it) for name in versions for it in versions[name]})
        for ours, theirs in zip(answers, Script(kafka.port, versions).play(), strict=True):
            with self.subTest(request=ours[:3]):
                self.assertEqual(ours[3], theirs[3])
        print(f"{len(answers)} answers compared", end=" ")
