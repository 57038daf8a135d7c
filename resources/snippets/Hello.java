// With kafka-clients and slf4j-api in libs/, as in Kafka's download:
// java -cp 'libs/*' Hello.java
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.serialization.*;

public class Hello {
    public static void main(String[] arguments) {
        var config = new HashMap<String, Object>();
        config.put("bootstrap.servers", "127.0.0.1:9092");
        config.put("client.id", "java-" + ProcessHandle.current().pid());
        try (var producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
            producer.send(new ProducerRecord<>("orders", "user-1", "hello from Java"));
        }

        config.put("group.id", "java-readers");
        config.put("auto.offset.reset", "earliest");
        try (var consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of("orders"));
            while (true) { // Until Ctrl+C.
                for (var it : consumer.poll(Duration.ofSeconds(1)))
                    System.out.println(it.partition() + " " + it.offset() + " " + it.value());
            }
        }
    }
}
