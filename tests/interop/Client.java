import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.*;

/** Kafka's own Java client. It takes one command a line, and ends each answer with a line that reads "done". */
public class Client {
    static String server;
    static KafkaProducer<String, String> inTransaction;

    public static void main(String[] arguments) throws Exception {
        server = arguments[0];
        for (var lines = new Scanner(System.in, UTF_8); lines.hasNextLine(); System.out.println("done")) {
            String[] word = lines.nextLine().split(" ");
            switch (word[0]) {
                case "create" -> create(word[1], Arrays.copyOfRange(word, 2, word.length));
                case "produce" -> produce(word[1], word[2], word[3].equals("transaction"), Arrays.copyOfRange(word, 4, word.length));
                case "begin" -> begin(word[1], Arrays.copyOfRange(word, 2, word.length));
                case "end" -> end(word[1].equals("commit"));
                case "consume" -> consume(word[1]);
                case "commit" -> commit(word[1], word[2], Long.parseLong(word[3]));
                case "time" -> time(word[1], Long.parseLong(word[2]));
                default -> throw new IllegalArgumentException(word[0]);
            }
        }
    }

    static void create(String topic, String[] settings) throws Exception {
        var config = new HashMap<String, String>();
        for (String setting : settings) config.put(setting.split("=")[0], setting.split("=")[1]);
        try (var admin = Admin.create(Map.of("bootstrap.servers", server))) {
            admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1).configs(config))).all().get();
        }
    }

    /** A record is TIME:KEY:VALUE:HEADER in hexadecimal, with "-" for null. The word "flush" ends a batch. */
    static void produce(String topic, String codec, boolean inTransaction, String[] records) {
        var config = new HashMap<String, Object>(Map.of(
                "bootstrap.servers", server, "compression.type", codec, "linger.ms", 10_000, "batch.size", 500_000));
        if (inTransaction) config.put("transactional.id", topic);
        try (var producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer())) {
            if (inTransaction) {
                producer.initTransactions();
                producer.beginTransaction();
            }
            for (String text : records) {
                if (text.equals("flush")) {
                    producer.flush();
                    continue;
                }
                String[] part = text.split(":", -1);
                var record = new ProducerRecord<>(topic, 0, Long.valueOf(part[0]), bytes(part[1]), bytes(part[2]));
                if (!part[3].equals("-")) record.headers().add("h", bytes(part[3]));
                producer.send(record);
            }
            if (inTransaction) producer.commitTransaction();
        }
    }

    /** Writes the values in a transaction, and leaves it open until "end commit" or "end abort". */
    static void begin(String topic, String[] values) {
        Map<String, Object> config = Map.of("bootstrap.servers", server, "transactional.id", topic);
        inTransaction = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
        inTransaction.initTransactions();
        inTransaction.beginTransaction();
        for (String value : values) inTransaction.send(new ProducerRecord<>(topic, 0, null, value));
        inTransaction.flush();
    }

    static void end(boolean commits) {
        if (commits) inTransaction.commitTransaction();
        else inTransaction.abortTransaction();
        inTransaction.close();
    }

    /** Prints OFFSET:TIME:KEY:VALUE:HEADER for each record. */
    static void consume(String topic) {
        var partition = List.of(new TopicPartition(topic, 0));
        try (var consumer = consumer("reader")) {
            consumer.assign(partition);
            consumer.seekToBeginning(partition);
            long end = consumer.endOffsets(partition).get(partition.get(0));
            while (consumer.position(partition.get(0)) < end) {
                for (var it : consumer.poll(Duration.ofMillis(200))) {
                    var header = it.headers().lastHeader("h");
                    System.out.println(it.offset() + ":" + it.timestamp() + ":" + hex(it.key()) + ":" + hex(it.value())
                            + ":" + hex(header == null ? null : header.value()));
                }
            }
        }
    }

    static void commit(String topic, String group, long offset) {
        try (var consumer = consumer(group)) {
            consumer.commitSync(Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(offset, "a note")));
        }
    }

    static void time(String topic, long time) {
        var partition = new TopicPartition(topic, 0);
        try (var consumer = consumer("reader")) {
            System.out.println(consumer.offsetsForTimes(Map.of(partition, time)).get(partition).offset());
        }
    }

    static KafkaConsumer<byte[], byte[]> consumer(String group) {
        Map<String, Object> config = Map.of(
                "bootstrap.servers", server, "group.id", group, "enable.auto.commit", false, "fetch.max.wait.ms", 20);
        return new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    }

    static byte[] bytes(String hex) {
        return hex.equals("-") ? null : HexFormat.of().parseHex(hex);
    }

    static String hex(byte[] bytes) {
        return bytes == null ? "-" : HexFormat.of().formatHex(bytes);
    }
}
