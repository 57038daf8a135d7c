import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.*;
import org.apache.kafka.common.message.ApiMessageType;
import org.apache.kafka.common.protocol.*;

/**
 * Reads messages with Kafka's own classes, and writes them again. Each line of the file is KEY Request|Response VERSION HEX.
 * It prints the lines in the same form, and then "newest KEY VERSION" for each kind of message.
 */
public class Messages {
    public static void main(String[] arguments) throws Exception {
        var keys = new TreeSet<Short>();
        for (String line : Files.readAllLines(Path.of(arguments[0]))) {
            String[] word = line.split(" ", -1);
            var type = ApiMessageType.fromApiKey(Short.parseShort(word[0]));
            short version = Short.parseShort(word[2]);
            ApiMessage message = word[1].equals("Request") ? type.newRequest() : type.newResponse();
            message.read(new ByteBufferAccessor(ByteBuffer.wrap(HexFormat.of().parseHex(word[3]))), version);

            var cache = new ObjectSerializationCache();
            var bytes = ByteBuffer.allocate(message.size(cache, version));
            message.write(new ByteBufferAccessor(bytes), cache, version);
            System.out.println(String.join(" ", word[0], word[1], word[2], HexFormat.of().formatHex(bytes.array())));
            keys.add(type.apiKey());
        }
        for (short key : keys) System.out.println("newest " + key + " " + ApiMessageType.fromApiKey(key).highestSupportedVersion(false));
    }
}
