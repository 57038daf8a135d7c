#compdef minikafka

_arguments \
    '--data[where topics are kept]:folder:_files -/' \
    '--http-port[the HTTP port]:port:' \
    '--no-http[start with HTTP off]' \
    '--host[share HTTP with a class]:address:(0.0.0.0)' \
    '--kafka-port[let Kafka clients connect]:port:(9092)' \
    '--kafka-host[the same as --host]:address:(0.0.0.0)' \
    '--fsync[sync before acknowledging]:when:(always never)' \
    '--lesson[open a lesson]:lesson:_files' \
    '--answers[mark exported work]:file:_files' \
    '--csv[save the results of bench]:file:_files' \
    '--format[of the file]:format:(jsonl json csv lines key-value)' \
    '--partition[only that partition]:number:' \
    '--isolation[which records of transactions to export]:level:(read_committed read_uncommitted)' \
    '--key[the column that is the key]:column:' \
    '--header[whether the first row names the columns]:answer:(yes no)' \
    '--separator[between cells]:separator:(comma semicolon tab bar)' \
    '--encoding[of the file]:encoding:' \
    '--whole[store each row as the value]' \
    '--header-line[the line that names the columns]:line:' \
    '--times[of imported records]:times:(keep now)' \
    '--replace[let export or bench write over a file]' \
    '--bootstrap-server[use a real Kafka cluster]:address:(localhost\:9092)' \
    '--command-config[TLS and SASL for it]:file:_files' \
    '--allow-writes[do more than look at it]' \
    '*--share-topic[let guests use that topic of it]:topic:' \
    '--help[show a summary]' \
    '--version[show the version]' \
    '1:command:(serve run import export check dump bench)' \
    '*:file:_files'
