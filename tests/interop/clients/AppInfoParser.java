package org.apache.kafka.common.utils;

/** The file connectors of Kafka 4.3 ask this class for their version. Kafka 4.4 has moved it to another package. */
public class AppInfoParser {
    public static String getVersion() {
        return "4.3.1";
    }
}
