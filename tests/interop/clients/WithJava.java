import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.*;
import sun.misc.Signal;

/** One of the drivers that libraries.py describes. */
public class WithJava {
    public static void main(String[] word) throws Exception {
        var config = new HashMap<String, Object>(Map.of("bootstrap.servers", word[1], "client.id", word[3]));
        switch (word[0]) {
            case "produce" -> config.putAll(Map.of("compression.type", word[3], "linger.ms", 100));
            case "transact" -> config.put("transactional.id", "t");
            case "log-in" -> config.putAll(Map.of("security.protocol", "SASL_PLAINTEXT", "sasl.mechanism", "PLAIN", "sasl.jaas.config",
                    "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"a\" password=\"b\";"));
            default -> config.put("heartbeat.interval.ms", 300);
        }
        for (int n = 4; n < word.length; n++) config.put(word[n].split("=")[0], word[n].split("=")[1]);
        if ("consumer".equals(config.get("group.protocol"))) config.remove("heartbeat.interval.ms");
        if (word[0].equals("produce") || word[0].equals("transact")) produce(config, word[2]);
        else consume(config, word[2]);
    }

    static void produce(Map<String, Object> config, String topic) throws Exception {
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            boolean transacts = config.containsKey("transactional.id");
            if (transacts) producer.initTransactions();
            if (transacts) producer.beginTransaction();
            var sent = new ArrayList<Future<RecordMetadata>>();
            for (var in = new Scanner(System.in); in.hasNext(); ) sent.add(producer.send(new ProducerRecord<>(topic, in.next(), in.next())));
            for (var it : sent) it.get();
            if (transacts) producer.commitTransaction();
        }
    }

    static void consume(Map<String, Object> config, String topic) {
        config.putAll(Map.of("group.id", topic, "auto.offset.reset", "earliest", "auto.commit.interval.ms", 200));
        try (var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
            Signal.handle(new Signal("INT"), signal -> consumer.wakeup());
            consumer.subscribe(List.of(topic));
            while (true) {
                for (var it : consumer.poll(Duration.ofMillis(200))) System.out.println(it.value());
            }
        } catch (WakeupException stopped) {
            System.out.flush();
        }
    }
}
