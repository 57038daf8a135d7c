// Answers the questions in a file of group vectors with Kafka's own classes. It needs no broker.
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.*;
import org.apache.kafka.clients.consumer.internals.ConsumerProtocol;
import org.apache.kafka.common.*;

public class Groups {
    public static void main(String[] arguments) throws Exception {
        for (String line : Files.readAllLines(Path.of(arguments[0]))) {
            String question = line.split(" = ")[0];
            System.out.println(question + " = " + answer(question.split(" ")));
        }
    }

    /** "t0,t2,u1" */
    static List<TopicPartition> partitions(String text) {
        return Arrays.stream(text.split(",")).filter(it -> !it.equals("-"))
            .map(it -> new TopicPartition(it.substring(0, 1), Integer.parseInt(it.substring(1))))
            .collect(Collectors.toList());
    }

    static String hex(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    static String answer(String[] words) {
        if (words[0].equals("subscription")) {
            var subscription = new Subscription(
                List.of(words[1].split(",")), null, partitions(words[2]), Integer.parseInt(words[3]), Optional.empty());
            return hex(ConsumerProtocol.serializeSubscription(subscription, (short) 2));
        }
        if (words[0].equals("assignment"))
            return hex(ConsumerProtocol.serializeAssignment(new Assignment(partitions(words[1])), (short) 2));

        Node node = new Node(1, "localhost", 9092);
        List<PartitionInfo> all = new ArrayList<>();
        for (TopicPartition count : partitions(words[1])) {
            for (int number = 0; number < count.partition(); ++number)
                all.add(new PartitionInfo(count.topic(), number, node, new Node[] {node}, new Node[] {node}));
        }
        Map<String, Subscription> members = new HashMap<>();
        for (String member : Arrays.copyOfRange(words, 2, words.length))
            members.put(member.substring(0, 1), new Subscription(List.of(member.substring(2).split(","))));
        ConsumerPartitionAssignor assignor = words[0].equals("range") ? new RangeAssignor() : new RoundRobinAssignor();
        var cluster = new Cluster("cluster", List.of(node), all, Set.of(), Set.of());
        var order = Comparator.comparing(TopicPartition::topic).thenComparing(TopicPartition::partition);
        return new TreeMap<>(assignor.assign(cluster, new GroupSubscription(members)).groupAssignment()).entrySet()
            .stream()
            .map(it -> it.getKey() + ":" + it.getValue().partitions().stream().sorted(order)
                .map(one -> one.topic() + one.partition()).collect(Collectors.joining(",")))
            .collect(Collectors.joining(" "));
    }
}
