import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.*;

/**
 * Prints how many records a second a new share group gets acknowledged from the topic "load". A record counts when the
 * broker has confirmed its acknowledgement. The words are: SERVER WORKERS RECORDS_IN_A_POLL RECORDS.
 */
public class Queue {
    public static void main(String[] word) throws Exception {
        String group = "queue-" + System.nanoTime();
        try (var admin = Admin.create(Map.of("bootstrap.servers", word[0]))) {
            var earliest = new AlterConfigOp(new ConfigEntry("share.auto.offset.reset", "earliest"), AlterConfigOp.OpType.SET);
            admin.incrementalAlterConfigs(Map.of(new ConfigResource(ConfigResource.Type.GROUP, group), List.of(earliest))).all().get();
        }
        var config = Map.<String, Object>of("bootstrap.servers", word[0], "group.id", group, "max.poll.records", word[2],
                "share.acquire.mode", word[2].equals("1") ? "record_limit" : "batch_optimized");
        int workers = Integer.parseInt(word[1]);
        var confirmed = new AtomicLong();
        var isOver = new AtomicBoolean();
        var pool = Executors.newFixedThreadPool(workers);
        for (int n = 0; n < workers; n++) pool.submit(() -> work(config, confirmed, isOver));

        // The first fifth warms the client up. Before that, the workers must have joined.
        long records = Long.parseLong(word[3]);
        long first = await(confirmed, records / 5), start = System.nanoTime();
        long last = await(confirmed, records);
        System.out.println((last - first) * 1e9 / (System.nanoTime() - start));
        isOver.set(true);
        pool.shutdown();
    }

    static long await(AtomicLong confirmed, long count) throws InterruptedException {
        while (confirmed.get() < count) Thread.sleep(2);
        return confirmed.get();
    }

    static void work(Map<String, Object> config, AtomicLong confirmed, AtomicBoolean isOver) {
        try (var worker = new KafkaShareConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            worker.setAcknowledgementCommitCallback((offsets, error) -> {
                if (error == null) offsets.values().forEach(it -> confirmed.addAndGet(it.size()));
            });
            worker.subscribe(List.of("load"));
            while (!isOver.get()) worker.poll(Duration.ofMillis(200)); // Each poll accepts what the last one gave.
        }
    }
}
