# Install it with: sudo apt install kcat
echo 'hello from kcat' | kcat -b 127.0.0.1:9092 -P -t orders -k user-1 \
    -X client.id=kcat -X partitioner=murmur2_random # Hash keys as Java and the window do.

# Read in a group, until Ctrl+C.
kcat -b 127.0.0.1:9092 -G kcat-readers -X client.id=kcat-$$ -X auto.offset.reset=earliest \
    -u -f 'partition %p offset %o: %s\n' orders
