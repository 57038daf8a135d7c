// One of the drivers that libraries.py describes.
import { readFileSync } from "node:fs";
import kafkajs from "kafkajs";

const [job, server, topic, word] = process.argv.slice(2);
const patient = { logLevel: kafkajs.logLevel.NOTHING, retry: { retries: 20, maxRetryTime: 1000 } };
const kafka = new kafkajs.Kafka({ brokers: [server], clientId: word, ...(job === "transact" ? {} : patient) });

if (job === "consume") {
  const consumer = kafka.consumer({ groupId: topic, heartbeatInterval: 300, maxWaitTimeInMs: 300 });
  await consumer.connect();
  await consumer.subscribe({ topic, fromBeginning: true });
  process.once("SIGINT", () => consumer.disconnect().then(() => process.exit()));
  await consumer.run({ eachMessage: async ({ message }) => console.log(`${message.value}`) });
} else {
  const producer = kafka.producer({ idempotent: true, transactionalId: job === "transact" ? "t" : undefined });
  await producer.connect();
  if (job === "transact") await producer.transaction();
  const lines = readFileSync(0, "utf8").trim().split("\n").map((line) => line.split(" "));
  const compression = word === "gzip" ? kafkajs.CompressionTypes.GZIP : kafkajs.CompressionTypes.None;
  await producer.send({ topic, compression, messages: lines.map(([key, value]) => ({ key, value })) });
  await producer.disconnect();
}
