import java.time.Duration;
import java.util.*;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.*;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.*;

/** Kafka's own client, for a cluster that is being broken. Each line is SERVER COMMAND TOPIC…, and gets one line back. */
public class Replicas {
    public static void main(String[] arguments) {
        for (var lines = new Scanner(System.in); lines.hasNextLine(); ) {
            String[] word = lines.nextLine().split(" ");
            var config = new HashMap<String, Object>(Map.of(
                    "bootstrap.servers", word[0], "request.timeout.ms", 5_000, "default.api.timeout.ms", 5_000));
            try {
                System.out.println(switch (word[1]) {
                    case "produce" -> produce(config, word[2], word[3], word[4]);
                    case "consume" -> consume(config, word[2]);
                    default -> administer(config, word);
                });
            } catch (Exception failure) {
                var cause = failure instanceof ExecutionException ? failure.getCause() : failure;
                System.out.println("error " + cause.getClass().getSimpleName());
            }
        }
    }

    static String administer(Map<String, Object> config, String[] word) throws Exception {
        try (var admin = Admin.create(config)) {
            switch (word[1]) {
                case "brokers" -> {
                    return ids(admin.describeCluster().nodes().get());
                }
                case "state" -> {
                    var it = admin.describeTopics(List.of(word[2])).allTopicNames().get().get(word[2]).partitions().get(0);
                    return it.leader() == null || it.leader().isEmpty() ? "offline" : it.leader().id() + " leads " + ids(it.isr());
                }
                case "create" -> admin.createTopics(List.of(new NewTopic(word[2], Map.of(0, List.of(1, 2, 3)))
                        .configs(Map.of("min.insync.replicas", word[3])))).all().get();
                case "unclean" -> admin.incrementalAlterConfigs(Map.of(
                        new ConfigResource(ConfigResource.Type.TOPIC, word[2]),
                        List.of(new AlterConfigOp(new ConfigEntry("unclean.leader.election.enable", "true"), AlterConfigOp.OpType.SET))))
                        .all().get();
                case "prefer" -> admin.electLeaders(ElectionType.PREFERRED, Set.of(new TopicPartition(word[2], 0))).all().get();
                default -> throw new IllegalArgumentException(word[1]);
            }
            return "ok";
        }
    }

    static String ids(Collection<Node> nodes) {
        return nodes.stream().map(Node::id).sorted().toList().toString();
    }

    static String produce(Map<String, Object> config, String topic, String acks, String value) throws Exception {
        config.putAll(Map.of("acks", acks, "enable.idempotence", false, "retries", 0, "max.block.ms", 5_000));
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            return "offset " + producer.send(new ProducerRecord<>(topic, 0, null, value)).get().offset();
        }
    }

    static String consume(Map<String, Object> config, String topic) {
        config.put("fetch.max.wait.ms", 20);
        var partition = new TopicPartition(topic, 0);
        var values = new ArrayList<String>();
        try (var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
            consumer.assign(List.of(partition));
            consumer.seek(partition, 0);
            // A fetch's answer tells the lag. Asking for the end would fail while a new leader has too few in sync.
            for (int polls = 0; polls < 25 && consumer.currentLag(partition).orElse(1) > 0; ++polls) {
                for (var it : consumer.poll(Duration.ofMillis(200))) values.add(it.value());
            }
        }
        return String.join(" ", values);
    }
}
