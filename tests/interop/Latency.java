import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.*;

/** Sends one record at a time and waits until a consumer has it. Prints the 99th percentile, in milliseconds. */
public class Latency {
    public static void main(String[] arguments) throws Exception {
        var config = Map.<String, Object>of("bootstrap.servers", arguments[0], "linger.ms", 0);
        try (var producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
                var consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            var partition = new TopicPartition("latency", 0);
            var record = new ProducerRecord<byte[], byte[]>(partition.topic(), new byte[100]);
            consumer.assign(List.of(partition));
            consumer.seek(partition, producer.send(record).get().offset() + 1);
            var times = new long[20_000];
            for (int trip = -times.length; trip < times.length; ++trip) { // The first half warms this program up.
                long start = System.nanoTime();
                producer.send(record);
                while (consumer.poll(Duration.ofSeconds(5)).isEmpty()) {}
                times[Math.max(trip, 0)] = System.nanoTime() - start;
            }
            Arrays.sort(times);
            System.out.println(times[times.length * 99 / 100] / 1e6);
        }
    }
}
