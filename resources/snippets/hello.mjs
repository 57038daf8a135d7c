// npm install kafkajs
// node hello.mjs
import kafkajs from "kafkajs";

const kafka = new kafkajs.Kafka({ brokers: ["127.0.0.1:9092"], clientId: `node-${process.pid}` });

const producer = kafka.producer({ createPartitioner: kafkajs.Partitioners.DefaultPartitioner });
await producer.connect();
await producer.send({ topic: "orders", messages: [{ key: "user-1", value: "hello from Node" }] });
await producer.disconnect();

const consumer = kafka.consumer({ groupId: "node-readers" });
await consumer.connect();
await consumer.subscribe({ topic: "orders", fromBeginning: true });
process.once("SIGINT", () => consumer.disconnect()); // Until Ctrl+C.
await consumer.run({
  eachMessage: async ({ partition, message }) => console.log(partition, message.offset, `${message.value}`),
});
