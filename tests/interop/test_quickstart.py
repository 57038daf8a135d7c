"""The steps of Apache Kafka's quickstart, and of its Streams demo, on Mini Kafka and on a real broker."""

import re
import tempfile
import unittest
from pathlib import Path

from kafka import Kafka, free_ports, java
from libraries import Running, eventually, installed
from mini import Mini
from tools import Tools, on_both

COUNTS = (
    "--topic streams-wordcount-output --from-beginning --max-messages 8 --formatter-property print.key=true"
    " --formatter-property value.deserializer=org.apache.kafka.common.serialization.LongDeserializer"
)
BROKER_SETTINGS = {"min.insync.replicas=1", "retention.ms=-1"}  # The real broker lists these for every topic.


class QuickstartTest(unittest.TestCase):
    maxDiff = None

    @classmethod
    def setUpClass(cls):
        scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.mini = cls.enterClassContext(Mini(scratch / "mini", kafka_port=0))
        kafka = cls.enterClassContext(Kafka(scratch / "kafka"))
        kafka.ask("create", "ready")
        cls.mini.call("POST", "ready", {"format": "segments"})
        cls.both = Tools(cls.mini.kafka, scratch / "ours"), Tools(f"127.0.0.1:{kafka.port}", scratch / "theirs")

    def describe(self, tools, topic):
        described = tools("topics", f"--describe --topic {topic}")
        settings = re.search(r"Configs:(?: (\S*=\S*))?", described)
        own = sorted(set((settings[1] or "").split(",")) - BROKER_SETTINGS - {""})
        return tools.note(topic, described.replace(settings[0], str(own)))

    def test_a_topic_and_the_console_clients(self):
        def steps(tools):
            tools.record("topics", "--create --topic quickstart-events")
            self.assertIn("PartitionCount: 1", self.describe(tools, "quickstart-events"))
            tools.record("console-producer", "--topic quickstart-events", "one event\nanother event\n")
            for protocol in ("classic", "consumer"):
                options = f"--topic quickstart-events --from-beginning --max-messages 2 --group {protocol}"
                read = tools.record("console-consumer", f"{options} --command-property group.protocol={protocol}")
                self.assertIn("one event another event", read)
                tools.record("consumer-groups", f"--describe --group {protocol}")

        on_both(self, steps, *self.both)

    def test_connect_copies_a_file_through_a_topic(self):
        helper = installed("connect", ("javac", "-d", ".", "AppInfoParser.java"))

        def steps(tools):
            source, sink = tools.file("test.txt", "foo\nbar\n"), tools.file("test.sink.txt", "")
            converter = "converter=org.apache.kafka.connect.json.JsonConverter"
            files = {
                "worker": f"bootstrap.servers={tools.server} key.{converter} value.{converter} "
                f"offset.storage.file.filename={tools.folder}/offsets listeners=http://127.0.0.1:{free_ports(1)[0]} "
                "plugin.discovery=service_load",
                "source": f"name=in connector.class=FileStreamSource file={source} topic=connect-test",
                "sink": f"name=out connector.class=FileStreamSink file={sink} topics=connect-test",
            }
            files["worker"] += " offset.flush.interval.ms=500"
            paths = [str(tools.file(f"{name}.properties", text.replace(" ", "\n"))) for name, text in files.items()]
            with Running(java("org.apache.kafka.connect.cli.ConnectStandalone", *paths, also=helper)):
                self.assertTrue(eventually(lambda: sink.read_text() == "foo\nbar\n", 120))
                with source.open("a") as more:
                    more.write("Another line\n")
                self.assertTrue(eventually(lambda: sink.read_text() == "foo\nbar\nAnother line\n"))
            tools.record("console-consumer", "--topic connect-test --from-beginning --max-messages 3")
            tools.record("consumer-groups", "--describe --group connect-out")

        on_both(self, steps, *self.both)

    def test_streams_counts_words(self):
        def steps(tools):
            tools.record("topics", "--create --topic streams-plaintext-input --replication-factor 1 --partitions 1")
            tools.record("topics", "--create --topic streams-wordcount-output --config cleanup.policy=compact")
            settings = tools.file("streams.properties", f"bootstrap.servers={tools.server}\nstate.dir={tools.folder}")
            with Running(java("org.apache.kafka.streams.examples.wordcount.WordCountDemo", str(settings))):
                tools(
                    "console-producer", "--topic streams-plaintext-input", "all streams lead to kafka\nhi kafka streams"
                )
                counts = tools.record("console-consumer", COUNTS)
            self.assertIn("all 1 streams 1 lead 1 to 1 kafka 1 hi 1 kafka 2 streams 2", counts)
            for kind in ("changelog", "repartition"):
                self.describe(tools, f"streams-wordcount-KSTREAM-AGGREGATE-STATE-STORE-0000000003-{kind}")

        on_both(self, steps, *self.both)
