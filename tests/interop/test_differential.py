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
OWN |= {"TransactionStartTimeMs", "LastTimestamp", "CoordinatorEpoch"}
OWN |= {"LogDir", "Path", "TotalBytes", "UsableBytes", "HeartbeatIntervalMs"}
UNKNOWN_ID = b"an unknown topic"
SETTINGS = ["cleanup.policy", "max.message.bytes", "segment.ms"]


def comparable(value, members):
    if isinstance(value, dict) and "BaseOffset" in value:
        # Kafka fills in the log start for some refusals only, and a time for a repeat only. No client reads either.
        return {name: value.get(name) for name in ("Index", "ErrorCode", "BaseOffset")} | (
            {} if value["ErrorCode"] else {"LogStartOffset": value.get("LogStartOffset")}
        )
    if isinstance(value, dict) and "IsSensitive" in value and value["Name"] not in SETTINGS:
        return None
    if isinstance(value, dict):
        return {name: comparable(it, members) for name, it in value.items() if name not in OWN}
    if isinstance(value, list):
        return sorted((it for it in (comparable(it, members) for it in value) if it is not None), key=repr)
    return members.get(value, value)


class Script:
    """Each method sends some requests. `answers` gathers what came back."""

    def __init__(self, port, versions):
        self.port, self.versions, self.answers, self.members, self.ids = port, versions, [], {}, {}

    def topic(self, name, key="Name"):
        """Both ways to name a topic. Each version of a request sends only one."""
        return {key: name, "TopicId": self.ids.get(name, UNKNOWN_ID)}

    def ask(self, name, version=None, **fields):
        version = self.versions[name][-1] if version is None else version
        with closing(Connection(self.port)) as connection:
            answer = connection.ask(name, version, **fields)
        if name == "JoinGroup" and answer["MemberId"]:
            self.members.setdefault(answer["MemberId"], f"member {len(self.members)}")
        for topic in answer["Topics"] if name in ("CreateTopics", "Metadata") and answer else []:
            if fields.get("validateOnly"):
                topic.pop("TopicId", None)  # Kafka invents one, and then forgets it.
            elif any(topic.get("TopicId", b"")):
                self.members[topic["TopicId"]] = f"the id of {topic['Name']}"
                self.ids[topic["Name"]] = topic["TopicId"]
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
        for version in (8, 13):
            asked = {"IncludeTopicAuthorizedOperations": True, "IncludeClusterAuthorizedOperations": True}
            self.ask("Metadata", version, Topics=[{"Name": "nope"}], AllowAutoTopicCreation=False, **asked)
        for name in ("t", "nope"):
            self.ask("Metadata", Topics=[self.topic(name) | {"Name": None}])
        names = [{"Name": it} for it in ("t", "keyed", "nope")]
        for limit, cursor in ((99, None), (2, None), (1, {"TopicName": "t", "PartitionIndex": 1})):
            self.ask("DescribeTopicPartitions", Topics=names, ResponsePartitionLimit=limit, Cursor=cursor)

    def produce(self, topic, records, version=None, partition=0, acks=-1):
        data = [{**self.topic(topic), "PartitionData": [{"Index": partition, "Records": records}]}]
        self.ask("Produce", version, Acks=acks, TimeoutMs=9_000, TopicData=data)

    def writes(self):
        for version in self.versions["Produce"]:
            self.produce("t", batch([T, T + 1]), version)
        self.produce("timed", batch([T, T + 100, T + 100, T + 300, T + 200], attributes=1))
        self.produce("t", batch([T]), acks=2)
        self.produce("t", batch([T]), partition=9)
        self.produce("nope", batch([T]))
        self.produce("nope", batch([T]), 12)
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
        topics = [{**self.topic(topic, "Topic"), "Partitions": places}]
        self.ask("Fetch", version, MaxBytes=99_999, IsolationLevel=isolation, Topics=topics)

    def offset(self, topic, timestamp, version=None):
        topics = [{"Name": topic, "Partitions": [{"Timestamp": timestamp}]}]
        self.ask("ListOffsets", version, ReplicaId=-1, Topics=topics)

    def reads(self):
        for version in self.versions["Fetch"]:
            self.fetch("t", 9, version)
        for topic, offset in [("t", 22), ("t", 23), ("t", -5), ("nope", 0), ("timed", 3), ("once", 0)]:
            self.fetch(topic, offset)
        self.fetch("t", 0, PartitionMaxBytes=1)
        self.fetch("t", 10, isolation=1)
        self.fetch("t", 0, Partition=9)
        self.fetch("nope", 0, 12)
        self.fetch("t", 99, LastFetchedEpoch=0)
        self.fetch("t", 0, CurrentLeaderEpoch=3)
        for version in self.versions["ListOffsets"]:
            self.offset("t", -1, version)
        self.offset("timed", -3, 5)
        for timestamp in (-2, -3, -4, -5, -6, 0, T + 50, T + 100, T + 150, T + 301):
            self.offset("timed", timestamp)
        self.offset("nope", -1)
        epochs = [{"LeaderEpoch": 0}, {"Partition": 1, "LeaderEpoch": 4}, {"Partition": 2, "CurrentLeaderEpoch": 3}]
        self.each("OffsetForLeaderEpoch", Topics=[{"Topic": it, "Partitions": epochs} for it in ("t", "nope")])

    def commit(self, group, offset, version=None, topic="t", note="", **member):
        place = {"CommittedOffset": offset, "CommittedMetadata": note, "CommittedLeaderEpoch": 0}
        topics = [{**self.topic(topic), "Partitions": [place]}]
        self.ask("OffsetCommit", version, GroupId=group, Topics=topics, **member)

    def join(self, group, version=None, member="", **other):
        subscription = bytes.fromhex("0000 00000001 0001 74 ffffffff")
        fields = {"SessionTimeoutMs": 60_000, "RebalanceTimeoutMs": 9_000, "ProtocolType": "consumer", **other}
        protocols = [{"Name": "range", "Metadata": subscription}]
        return self.ask("JoinGroup", version, GroupId=group, MemberId=member, Protocols=protocols, **fields)

    def groups(self):
        self.warm_up("FindCoordinator", Key="g")
        self.each("FindCoordinator", Key="g", CoordinatorKeys=["g", "h"])
        for version in self.versions["JoinGroup"]:
            group, later = f"g{version}", min(version, 5)
            if (joined := self.join(group, version))["ErrorCode"]:
                joined = self.join(group, version, joined["MemberId"])
            me = {"GroupId": group, "MemberId": joined["MemberId"]}
            share = [{"MemberId": me["MemberId"], "Assignment": bytes.fromhex("0000 00000000 ffffffff")}]
            kind = {"ProtocolType": "consumer", "ProtocolName": "range"}
            self.ask("SyncGroup", later, GenerationId=1, Assignments=share, **kind, **me)
            for generation in (1, 2):
                self.ask("Heartbeat", min(version, 4), GenerationId=generation, **me)
                self.commit(
                    group, 4, min(version + 2, 10), MemberId=me["MemberId"], GenerationIdOrMemberEpoch=generation
                )
            self.ask("DescribeGroups", min(version, 6), Groups=[group, "nope"], IncludeAuthorizedOperations=True)
            self.commit(group, 0)
            self.join(group, version, ProtocolType="connect")
            self.ask("DeleteGroups", version % 4, GroupsNames=[group])
            self.ask("OffsetDelete", GroupId=group, Topics=[{"Name": "t", "Partitions": [{}]}])
            for member in ("nobody", me["MemberId"]):
                self.ask("LeaveGroup", later, GroupId=group, MemberId=member, Members=[{"MemberId": member}])
            self.ask("Heartbeat", min(version, 4), GenerationId=1, **me)
        self.join("", 2)
        self.join("g0", 2, SessionTimeoutMs=10)
        self.join("g0", 2, "nobody")
        self.ask("SyncGroup", 4, GroupId="nope", MemberId="nobody")

    def static_members(self):
        first = self.join("static", GroupInstanceId="pod")
        me = {"GroupId": "static", "GroupInstanceId": "pod", "GenerationId": 1}
        self.ask("SyncGroup", 3, MemberId=first["MemberId"], **me)
        second = self.join("static", GroupInstanceId="pod")
        for joined in (first, second):
            self.ask("Heartbeat", MemberId=joined["MemberId"], **me)
        self.ask("DescribeGroups", Groups=["static"])
        self.ask("LeaveGroup", GroupId="static", Members=[{"GroupInstanceId": it} for it in ("other", "pod")])

    def beat(self, member, epoch, owns=None, group="new", **other):
        owned = None if owns is None else [{"TopicId": self.ids["t"], "Partitions": owns}] if owns else []
        joining = {"RebalanceTimeoutMs": 60_000, "SubscribedTopicNames": ["t"], "TopicPartitions": []}
        fields = {"TopicPartitions": owned} | (joining | {"ServerAssignor": "range"} if epoch == 0 else {}) | other
        self.ask("ConsumerGroupHeartbeat", GroupId=group, MemberId=member, MemberEpoch=epoch, **fields)

    def new_protocol(self):
        for step in (("a", 0), ("a", 2, [0, 1, 2]), ("b", 0), ("a", 2), ("b", 3), ("a", 2, [0, 1]), ("b", 3)):
            self.beat(*step)
            self.each("ConsumerGroupDescribe", GroupIds=["new"], IncludeAuthorizedOperations=True)
        for member, epoch in (("a", 3), ("a", 2), ("a", 9), ("b", 2), ("nobody", 3)):
            self.commit("new", 1, MemberId=member, GenerationIdOrMemberEpoch=epoch)
        self.commit("new", 1)
        self.ask("ListGroups", TypesFilter=["Consumer"], StatesFilter=["stable"])
        self.ask("ConsumerGroupDescribe", GroupIds=["nope", "g1"])
        self.ask("DescribeGroups", Groups=["new"])
        self.ask("DeleteGroups", GroupsNames=["new"])
        self.beat("a", 9)
        self.beat("nobody", 3)
        self.beat("c", 0, ServerAssignor="nonsense")
        self.beat("c", 0, SubscribedTopicNames=None)
        self.beat("c", 0, SubscribedTopicRegex="(")
        self.beat("c", 0, group="")
        self.beat("b", -1)
        self.beat("a", 3)
        for step in (("c", 0), ("d", 0), ("c", -2), ("d", 0)):
            self.beat(*step, group="pods", InstanceId="pod", version=0)
        self.ask("ConsumerGroupDescribe", GroupIds=["pods"])

    def replicas(self):
        self.each("DescribeCluster", IncludeClusterAuthorizedOperations=True)
        self.ask("DescribeCluster", EndpointType=2)
        wanted = [{"Topic": "t", "Partitions": [0, 9]}, {"Topic": "nope", "Partitions": [0]}]
        self.each("DescribeLogDirs", Topics=wanted)
        self.each("AlterReplicaLogDirs", Dirs=[{"Path": "/nope", "Topics": [{"Name": "t", "Partitions": [0]}]}])
        self.each("ElectLeaders", TopicPartitions=wanted)
        self.ask("ElectLeaders", ElectionType=1, TopicPartitions=wanted)
        for topic, replicas in (("t", [1]), ("t", [7]), ("t", [1, 1]), ("t", []), ("t", None), ("nope", [1])):
            self.each("AlterPartitionReassignments", Topics=[{"Name": topic, "Partitions": [{"Replicas": replicas}]}])
        self.ask("ListPartitionReassignments")

    def commits(self):
        self.commit("alone", 999, note="a note")
        self.commit("alone", 1, topic="nope")
        self.commit("alone", 1, note="x" * 5_000)
        self.commit("alone", 1, 9, topic="nope")
        self.commit("nope", 1, 8, MemberId="nobody", GenerationIdOrMemberEpoch=3)
        asked = [{"Name": "t", "PartitionIndexes": [0, 1, 9]}, {"Name": "nope", "PartitionIndexes": [0]}]
        with_ids = [it | self.topic(it["Name"]) for it in asked]
        self.each("OffsetFetch", GroupId="alone", Topics=asked, Groups=[{"GroupId": "alone", "Topics": with_ids}])
        self.ask("OffsetFetch", Groups=[{"GroupId": it, "Topics": None} for it in ("g1", "g7", "nope")])
        self.each("ListGroups")
        for group in ("g1", "nope"):
            self.ask("OffsetDelete", GroupId=group, Topics=[{"Name": "t", "Partitions": [{}, {"PartitionIndex": 9}]}])
        self.ask("DeleteGroups", GroupsNames=["alone", "nope"])
        self.ask("DescribeGroups", Groups=["alone", "g1"])
        self.ask("OffsetFetch", Groups=[{"GroupId": it, "Topics": None} for it in ("g1", "g7", "nope")])

    def settings(self):
        def change(request, topic, version=None, **config):
            self.change(request, version, Resources=[{"ResourceType": 2, "ResourceName": topic, "Configs": [config]}])
            resources = [{"ResourceType": 2, "ResourceName": topic, "ConfigurationKeys": SETTINGS}]
            self.each("DescribeConfigs", Resources=resources)

        change("IncrementalAlterConfigs", "small", 0, Name="segment.ms", Value="70000")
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
            self.change("DeleteTopics", version, TopicNames=["small"], Topics=[{"Name": "small"}], TimeoutMs=9_000)
        self.change("DeleteTopics", Topics=[{"TopicId": it} for it in (self.ids["once"], UNKNOWN_ID)], TimeoutMs=9_000)

    def transactions(self):
        def start(**fields):
            answer = self.ask("InitProducerId", TransactionalId="app", **{"TransactionTimeoutMs": 60_000} | fields)
            return {"TransactionalId": "app"} | {name: answer[name] for name in ("ProducerId", "ProducerEpoch")}

        def write(producer, version, sequence=0):
            records = batch([T], producer=(producer["ProducerId"], producer["ProducerEpoch"], sequence), attributes=16)
            data = [{"Name": "paid", "PartitionData": [{"Records": records}]}]
            self.ask("Produce", version, TransactionalId="app", Acks=-1, TimeoutMs=9_000, TopicData=data)

        def look():
            for isolation in (0, 1):
                latest = [{"Name": "paid", "Partitions": [{"Timestamp": -1}]}]
                self.ask("ListOffsets", ReplicaId=-1, IsolationLevel=isolation, Topics=latest)
            asked = [{"Name": "paid", "PartitionIndexes": [0]}]
            self.ask("OffsetFetch", 7, GroupId="payer", Topics=asked, RequireStable=True)
            self.each("DescribeTransactions", TransactionalIds=["app", "nope"])
            self.each("ListTransactions", StateFilters=["Ongoing", "Nonsense"])

        self.change("CreateTopics", Topics=[{"Name": "paid", "NumPartitions": 1, "ReplicationFactor": 1}])
        with closing(Connection(self.port)) as connection:
            connection.ask("FindCoordinator", 1, Key="app", KeyType=1)
            while connection.ask("InitProducerId", 0, TransactionalId="first", TransactionTimeoutMs=1)["ErrorCode"]:
                time.sleep(0.5)
        start(TransactionTimeoutMs=900_001)
        partitions = [{"Name": "paid", "Partitions": [0]}]
        offsets = {"GroupId": "payer", "Topics": [{"Name": "paid", "Partitions": [{"CommittedOffset": 1}]}]}

        def add(producer, topics):
            fields = {f"V3AndBelow{name}": it for name, it in (producer | {"Topics": topics}).items()}
            self.each("AddPartitionsToTxn", **fields)

        # As clients did before Kafka 4: one transaction for each version of EndTxn.
        old = start()
        self.ask("EndTxn", 3, Committed=True, **old)
        write(old, 9)
        add(old, [*partitions, {"Name": "nope", "Partitions": [0]}])
        for version in range(5):
            add(old, partitions)
            write(old, 9, sequence=version)
            self.each("AddOffsetsToTxn", GroupId="payer", **old)
            self.ask("TxnOffsetCommit", version, **offsets, **old)
            look()
            self.change("EndTxn", version, Committed=version % 2 == 1, **old)
            self.ask("EndTxn", version, Committed=version % 2 == 1, **old)
            self.ask("EndTxn", version, Committed=version % 2 == 0, **old)
            look()

        # A successor fences it, and gets a new epoch after each transaction.
        new = start()
        add(old, partitions)
        self.each("AddOffsetsToTxn", GroupId="payer", **old)
        self.each("EndTxn", Committed=True, **old | {"ProducerId": 12_345})
        start(ProducerId=old["ProducerId"], ProducerEpoch=old["ProducerEpoch"])
        write(new, 12)
        write(old, 12, sequence=5)
        self.ask("TxnOffsetCommit", 5, **offsets, **new)
        by_id = [{**self.topic(it), "Partitions": [{"CommittedOffset": 2}]} for it in ("paid", "nope")]
        self.ask("TxnOffsetCommit", 6, GroupId="payer", Topics=by_id, **new)
        stranger = {"GroupId": "nope", "MemberId": "nobody", "GenerationIdOrMemberEpoch": 3}
        self.ask("TxnOffsetCommit", 5, Topics=offsets["Topics"], **stranger, **new)
        self.ask("TxnOffsetCommit", 6, Topics=by_id[:1], **stranger, **new)
        self.each("DescribeProducers", Topics=[{"Name": "paid", "PartitionIndexes": [0, 9]}])
        self.change("EndTxn", 5, Committed=True, **new)
        self.ask("EndTxn", 5, Committed=True, **new)
        write(new, 12, sequence=1)
        look()
        self.each("WriteTxnMarkers", Markers=[{"ProducerId": 1, "Topics": [{"Name": "nope", "PartitionIndexes": [0]}]}])

    def share_groups(self):
        """test_share_groups has the deliveries, which need a session that lasts."""
        self.change(
            "CreateTopics", Topics=[{"Name": "jobs", "NumPartitions": 1, "ReplicationFactor": 1}], timeoutMs=9_000
        )
        self.ask(
            "Produce",
            12,
            Acks=-1,
            TimeoutMs=9_000,
            TopicData=[{"Name": "jobs", "PartitionData": [{"Records": batch([T] * 3)}]}],
        )
        worker = {"GroupId": "crew", "MemberId": "a" * 21 + "A"}
        for wrong in ({}, {"MemberEpoch": -2}, {"MemberId": ""}):
            self.ask("ShareGroupHeartbeat", **worker | wrong)
        self.ask("ShareGroupHeartbeat", **worker | {"GroupId": "payer"}, SubscribedTopicNames=["jobs"])
        self.ask("ShareGroupDescribe", GroupIds=["crew", "payer"])
        for request, epoch in (("ShareFetch", 3), ("ShareAcknowledge", 3), ("ShareAcknowledge", 0)):
            self.each(request, **worker, ShareSessionEpoch=epoch)

        def start(group, topic, partition=0):
            starts = [{"TopicName": topic, "Partitions": [{"PartitionIndex": partition, "StartOffset": 1}]}]
            self.change("AlterShareGroupOffsets", GroupId=group, Topics=starts)

        for place in (("crew", "jobs"), ("crew", "jobs", 7), ("crew", "nope"), ("payer", "jobs")):
            start(*place)
        self.each("DescribeShareGroupOffsets", Groups=[{"GroupId": "crew", "Topics": None}])
        self.ask("OffsetCommit", 8, GroupId="crew", Topics=[{"Name": "jobs", "Partitions": [{"CommittedOffset": 1}]}])
        for group, topic in (("nobody", "jobs"), ("crew", "nope"), ("crew", "jobs")):
            self.change("DeleteShareGroupOffsets", GroupId=group, Topics=[{"TopicName": topic}])
        self.ask("DeleteGroups", GroupsNames=["crew"])

    def play(self):
        groups = (self.groups, self.commits, self.static_members, self.new_protocol)
        for part in (self.topics, self.writes, self.reads, *groups, self.replicas, self.settings, self.deletions):
            part()
        self.transactions()
        self.share_groups()
        return self.answers


NAMES = """Produce Fetch ListOffsets Metadata OffsetCommit OffsetFetch FindCoordinator JoinGroup Heartbeat LeaveGroup
SyncGroup DescribeGroups ListGroups CreateTopics DeleteTopics DeleteRecords InitProducerId DescribeConfigs AlterConfigs
CreatePartitions DeleteGroups IncrementalAlterConfigs OffsetDelete OffsetForLeaderEpoch AlterReplicaLogDirs
DescribeLogDirs ElectLeaders AlterPartitionReassignments ListPartitionReassignments DescribeCluster
ConsumerGroupHeartbeat ConsumerGroupDescribe DescribeTopicPartitions AddPartitionsToTxn AddOffsetsToTxn EndTxn
WriteTxnMarkers TxnOffsetCommit DescribeProducers DescribeTransactions ListTransactions ShareGroupHeartbeat
ShareGroupDescribe ShareFetch ShareAcknowledge DescribeShareGroupOffsets AlterShareGroupOffsets
DeleteShareGroupOffsets"""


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
        self.assertEqual(len(offered), len(NAMES.split()) + 3)  # And ApiVersions, and the two for logging in.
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
