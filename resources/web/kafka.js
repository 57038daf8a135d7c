// The settings with which a student's own Kafka client reaches this broker.

/** @typedef {{servers: string, topic: string, name: string, password: ?string}} Login The teacher needs no password. */

/** @type {Object<string, function(Login): string>} */
const kafkaSettings = {
  kcat({ servers, topic, name, password }) {
    const quoted = (text) => `'${text.replace(/'/g, "'\\''")}'`;
    const login = ["security.protocol=SASL_PLAINTEXT", "sasl.mechanism=PLAIN", quoted(`sasl.username=${name}`), `sasl.password=${password}`];
    const options = [...(password ? login : []), "partitioner=murmur2_random"].map((it) => `-X ${it}`);
    return `echo hello | kcat -b ${quoted(servers)} ${options.join(" ")} -P -t ${quoted(topic)}`;
  },

  Java({ servers, name, password }) {
    // The name stands in quotes, and those stand in a properties file. Each of the two has its own escapes.
    const inQuotes = name.replace(/["\\]/g, "\\$&");
    const inFile = inQuotes.replace(/\\/g, "\\\\").replace(/[^ -~]/g, (c) => "\\u" + c.charCodeAt(0).toString(16).padStart(4, "0"));
    const login = [
      "security.protocol=SASL_PLAINTEXT",
      "sasl.mechanism=PLAIN",
      `sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required username="${inFile}" password="${password}";`,
    ];
    return ["# Save this as client.properties. Kafka's tools take it with --command-config.", `bootstrap.servers=${servers}`, ...(password ? login : [])].join("\n");
  },

  Python({ servers, topic, name, password }) {
    const login = { "security.protocol": "SASL_PLAINTEXT", "sasl.mechanism": "PLAIN", "sasl.username": name, "sasl.password": password };
    return [
      "from confluent_kafka import Producer  # pip install confluent-kafka",
      `settings = ${JSON.stringify({ "bootstrap.servers": servers, ...(password ? login : {}) }, null, 4)}`,
      'producer = Producer({**settings, "partitioner": "murmur2_random"})',
      `producer.produce(${JSON.stringify(topic)}, "hello")`,
      "producer.flush()",
    ].join("\n");
  },
};
