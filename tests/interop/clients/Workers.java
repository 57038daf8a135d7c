import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import org.apache.kafka.clients.admin.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.*;

/**
 * Scenarios for KafkaShareConsumer. The words are: SCENARIO SERVER NAME. The topic and the group both get that name.
 * Each prints a line for each record: its value, and the delivery counts with which it came.
 */
public class Workers {
    static String server, name;
    static final Map<String, List<Integer>> deliveries = new ConcurrentSkipListMap<>();

    public static void main(String[] word) throws Exception {
        server = word[1];
        name = word[2];
        switch (word[0]) {
            case "answers" -> answers();
            case "locks" -> locks();
            case "transactions" -> transactions();
            case "hold" -> hold();
            default -> drain(1, Integer.parseInt(word[0]));
        }
        deliveries.forEach((value, counts) -> System.out.println(value + " " + counts.stream().sorted().toList()));
    }

    /** More workers than partitions. Each value says how often it fails, or that it must be rejected. */
    static void answers() throws Exception {
        prepare(2);
        try (var producer = producer(Map.of())) {
            for (int n = 0; n < 40; n++) {
                String value = String.format("%02d-%s", n, n % 7 == 3 ? "reject" : n % 5 == 4 ? "fail" + n / 5 : "good");
                producer.send(new ProducerRecord<>(name, n % 2, null, value));
            }
        }
        drain(5, 40);
    }

    /** A worker needs 6 s for each record, and a lock lasts 4 s. It renews only the first record's lock. */
    static void locks() throws Exception {
        prepare(1, "share.record.lock.duration.ms=4000");
        try (var producer = producer(Map.of()); var slow = worker(1)) {
            for (String value : List.of("renewed", "late")) {
                producer.send(new ProducerRecord<>(name, value)).get();
                var record = first(slow).iterator().next();
                note(record);
                for (int second = 0; second < 6; second++) {
                    Thread.sleep(1_000);
                    if (value.equals("renewed")) {
                        slow.acknowledge(record, AcknowledgeType.RENEW);
                        slow.commitSync();
                        record = first(slow).iterator().next(); // The client hands a renewed record out again.
                    }
                }
                slow.acknowledge(record);
                var outcome = slow.commitSync().values().iterator().next();
                System.out.println(value + " " + outcome.map(it -> it.getClass().getSimpleName()).orElse("accepted"));
            }
        }
        drain(1, 1);
    }

    static void transactions() throws Exception {
        prepare(1, "share.isolation.level=read_committed");
        try (var producer = producer(Map.of("transactional.id", name))) {
            producer.initTransactions();
            for (int n = 0; n < 6; n++) {
                producer.beginTransaction();
                for (String part : List.of("a", "b")) producer.send(new ProducerRecord<>(name, n + part));
                producer.flush();
                if (n % 2 == 0) producer.abortTransaction();
                else producer.commitTransaction();
            }
        }
        drain(2, 6);
    }

    /** Accepts three records, and then holds the fourth until the program is killed. */
    static void hold() throws Exception {
        prepare(1);
        try (var producer = producer(Map.of())) {
            for (int n = 0; n < 6; n++) producer.send(new ProducerRecord<>(name, n + "-good")).get();
        }
        var worker = worker(1);
        for (int n = 0; n < 3; n++) {
            worker.acknowledge(first(worker).iterator().next());
            if (worker.commitSync().values().stream().anyMatch(Optional::isPresent)) throw new IllegalStateException();
        }
        System.out.println("holds " + first(worker).iterator().next().value());
        Thread.sleep(600_000);
    }

    /** Works until `count` records are finished, and for two seconds more, to see whether any other comes. */
    static void drain(int workers, int count) throws Exception {
        var finished = new AtomicInteger();
        var end = new AtomicLong(System.currentTimeMillis() + 70_000);
        Callable<Void> work = () -> {
            try (var worker = worker(3)) {
                while (System.currentTimeMillis() < end.get()) {
                    for (var record : worker.poll(Duration.ofMillis(200))) {
                        String value = record.value();
                        int delivery = note(record);
                        boolean fails = value.contains("fail") && delivery <= value.charAt(value.length() - 1) - '0';
                        worker.acknowledge(record, fails ? AcknowledgeType.RELEASE
                                : value.contains("reject") ? AcknowledgeType.REJECT : AcknowledgeType.ACCEPT);
                        if ((!fails || delivery == 5) && finished.incrementAndGet() == count) end.set(System.currentTimeMillis() + 2_000);
                    }
                    worker.commitSync();
                }
            }
            return null;
        };
        var pool = Executors.newFixedThreadPool(workers);
        for (var job : pool.invokeAll(Collections.nCopies(workers, work))) job.get();
        pool.shutdown();
    }

    static int note(ConsumerRecord<String, String> record) {
        int count = record.deliveryCount().orElseThrow();
        deliveries.computeIfAbsent(record.value(), it -> new CopyOnWriteArrayList<>()).add(count);
        return count;
    }

    static ConsumerRecords<String, String> first(ShareConsumer<String, String> worker) {
        for (int turn = 0; turn < 300; turn++) {
            var records = worker.poll(Duration.ofMillis(200));
            if (!records.isEmpty()) return records;
        }
        throw new IllegalStateException("No record came.");
    }

    static void prepare(int partitions, String... settings) throws Exception {
        var changes = new ArrayList<AlterConfigOp>();
        var all = new ArrayList<>(List.of(settings));
        all.add("share.auto.offset.reset=earliest");
        for (String it : all) changes.add(new AlterConfigOp(new ConfigEntry(it.split("=")[0], it.split("=")[1]), AlterConfigOp.OpType.SET));
        try (var admin = Admin.create(Map.of("bootstrap.servers", server))) {
            admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1))).all().get();
            admin.incrementalAlterConfigs(Map.of(new ConfigResource(ConfigResource.Type.GROUP, name), changes)).all().get();
        }
    }

    static Producer<String, String> producer(Map<String, Object> more) {
        var config = new HashMap<>(more);
        config.put("bootstrap.servers", server);
        return new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
    }

    static ShareConsumer<String, String> worker(int maxRecords) {
        var config = Map.<String, Object>of("bootstrap.servers", server, "group.id", name, "max.poll.records", maxRecords,
                "share.acknowledgement.mode", "explicit", "share.acquire.mode", "record_limit");
        var worker = new KafkaShareConsumer<>(config, new StringDeserializer(), new StringDeserializer());
        worker.subscribe(List.of(name));
        return worker;
    }
}
