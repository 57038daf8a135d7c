import java.util.*;
import java.util.concurrent.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.serialization.*;

/** Prints transactions a second. Each has ten records of 100 bytes, in two topics. The words are: SERVER PRODUCERS. */
public class Transactions {
    public static void main(String[] word) throws Exception {
        int producers = Integer.parseInt(word[1]);
        var pool = Executors.newFixedThreadPool(producers);
        var jobs = new ArrayList<Future<Double>>();
        for (int n = 0; n < producers; n++) {
            String id = "bench-" + n;
            jobs.add(pool.submit(() -> rate(word[0], id)));
        }
        double sum = 0;
        for (var job : jobs) sum += job.get();
        System.out.println(sum);
        pool.shutdown();
    }

    static double rate(String server, String id) {
        var config = Map.<String, Object>of("bootstrap.servers", server, "transactional.id", id);
        try (var producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer())) {
            producer.initTransactions();
            run(producer, 3); // This warms the client up.
            return run(producer, 4);
        }
    }

    static double run(KafkaProducer<byte[], byte[]> producer, int seconds) {
        long start = System.nanoTime(), count = 0;
        for (; System.nanoTime() - start < seconds * 1_000_000_000L; count++) {
            producer.beginTransaction();
            for (int n = 0; n < 10; n++) producer.send(new ProducerRecord<>("transactions-" + n % 2, new byte[100]));
            producer.commitTransaction();
        }
        return count * 1e9 / (System.nanoTime() - start);
    }
}
