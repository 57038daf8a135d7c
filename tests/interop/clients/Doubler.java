import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.serialization.*;
import org.apache.kafka.streams.*;
import org.apache.kafka.streams.kstream.*;

/**
 * Exactly once, from NAME-in to NAME-out. The words are: JOB SERVER NAME [FOLDER].
 *
 * "loop" doubles each number, and prints a line between its writes and their commit. "streams" sums by key.
 */
public class Doubler {
    public static void main(String[] word) throws Exception {
        if (word[0].equals("loop")) loop(word[1], word[2]);
        else streams(word[1], word[2], word[3]);
    }

    static void loop(String server, String name) throws Exception {
        var producer = new KafkaProducer<>(Map.<String, Object>of("bootstrap.servers", server, "transactional.id", name),
                new StringSerializer(), new StringSerializer());
        var consumer = new KafkaConsumer<>(Map.<String, Object>of("bootstrap.servers", server, "group.id", name,
                "group.instance.id", name, "isolation.level", "read_committed", "enable.auto.commit", false,
                "auto.offset.reset", "earliest", "max.poll.records", 10), new StringDeserializer(), new StringDeserializer());
        producer.initTransactions();
        consumer.subscribe(List.of(name + "-in"));
        while (true) {
            var records = consumer.poll(Duration.ofMillis(200));
            if (records.isEmpty()) continue;
            producer.beginTransaction();
            for (var it : records) producer.send(new ProducerRecord<>(name + "-out", it.key(), "" + 2 * Long.parseLong(it.value())));
            producer.sendOffsetsToTransaction(records.nextOffsets(), consumer.groupMetadata());
            producer.flush();
            System.out.println("written");
            Thread.sleep(250);
            producer.commitTransaction();
        }
    }

    static void streams(String server, String name, String folder) {
        var builder = new StreamsBuilder();
        builder.stream(name + "-in", Consumed.with(Serdes.String(), Serdes.String()))
                .peek((key, value) -> pause())
                .groupByKey()
                .reduce((sum, value) -> "" + (Long.parseLong(sum) + Long.parseLong(value)))
                .toStream()
                .peek((key, value) -> System.out.println("written"))
                .to(name + "-out");
        var config = new Properties();
        config.putAll(Map.of("bootstrap.servers", server, "application.id", name, "processing.guarantee", "exactly_once_v2",
                "state.dir", folder, "statestore.cache.max.bytes", 0, "commit.interval.ms", 700,
                "main.consumer.group.instance.id", name));
        new KafkaStreams(builder.build(), config).start();
    }

    static void pause() {
        try {
            Thread.sleep(20);
        } catch (InterruptedException stopped) {
            throw new IllegalStateException(stopped);
        }
    }
}
