// One of the drivers that libraries.py describes.
import { readFileSync } from "node:fs";
import kafkajs from "kafkajs";

const [job, server, topic, word] = process.argv.slice(2);
const patient = { logLevel: kafkajs.logLevel.NOTHING, retry: { retries: 20, maxRetryTime: 1000 } };
const kafka = new kafkajs.Kafka({ brokers: [server], clientId: word, ...patient });

if (job === "consume") {
  const consumer = kafka.consumer({ groupId: topic, heartbeatInterval: 300, maxWaitTimeInMs: 300 });
  await consumer.connect();
  await consumer.subscribe({ topic, fromBeginning: true });
  process.once("SIGINT", () => consumer.disconnect().then(() => process.exit()));
  await consumer.run({ eachMessage: async ({ message }) => console.log(`${message.value}`) });
} else {
  const producer = kafka.producer({ idempotent: true, transactionalId: job === "transact" ? "t" : undefined });
  await producer.connect();
  const sender = job === "transact" ? await producer.transaction() : producer;
  const lines = readFileSync(0, "utf8").trim().split("\n").map((line) => line.split(" "));
  const compression = word === "gzip" ? kafkajs.CompressionTypes.GZIP : kafkajs.CompressionTypes.None;
  await sender.send({ topic, compression, messages: lines.map(([key, value]) => ({ key, value })) });
  if (job === "transact") await sender.commit();
  await producer.disconnect();
}
