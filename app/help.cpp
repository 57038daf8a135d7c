#include "app/options.h"

namespace minikafka {

std::string helpText()
{
    return concat(R"(Mini Kafka teaches Kafka by running a real broker and drawing it.

Usage:
  minikafka [OPTIONS]         Open the window.
  minikafka serve [OPTIONS]   Run the same broker with no display, until Ctrl+C.
  minikafka run FILE          Run console commands from FILE, or - for standard input. If the app holds
                              the data folder, they run in the app. 'echo help | minikafka run -' lists them.
  minikafka import TOPIC FILE Append JSON Lines, a JSON array, CSV or plain lines; - is standard input.
                              Every row is checked first. Like export, it works through a running app.
  minikafka export TOPIC [FILE]
                              Write a topic as JSON Lines or CSV; by default, to standard output.
  minikafka check [LESSON...] Prove that lessons can be solved; by default, the built-in ones.
  minikafka check [LESSON...] --answers FILE...
                              Replay students' exported work, or folders of it, and print marks as CSV.
  minikafka dump PATH...      Explain a segment, an index or a topic, batch by batch. It only reads.
  minikafka bench [NAME...]   Measure why Kafka is fast, on the data folder's disk. The experiments are
                              append, batch, cache, ack and index; by default, all five.

Options:
  --data DIR       Keep topics in DIR. The default is
                   )",
                  defaultDataFolder().string(), R"(
  --http-port N    Serve HTTP on 127.0.0.1:N. The default is 8000; 0 picks a free port.
  --no-http        Open the window with HTTP switched off.
  --host ADDRESS   Share the ports with a class at ADDRESS, or 0.0.0.0 for every network. Guests need the join code.
  --kafka-port N   Let Kafka clients connect to 127.0.0.1:N, usually 9092. Further brokers get the next ports.
  --kafka-host ADDRESS
                   The same as --host. Kafka clients on the network log in with a name and the join code.
  --fsync always   Sync each record and commit to the disk before acknowledging it.
  --lesson LESSON  Open the window on a lesson: a file, a folder, or a built-in one's number or title.
  --csv FILE       With bench, save the results as CSV too. To write over a file, add --replace.
  --help           Show this text.
  --version        Show the version.

For a real Kafka in place of the data folder, with the window, serve, run, import or export:
  --bootstrap-server HOST:PORT
                   One of its brokers, or several with commas between.
  --command-config FILE
                   TLS and SASL, as a properties file for Kafka's own tools.
  --allow-writes   Without this it only looks.
  --share-topic TOPIC
                   With serve and --host, guests can use this topic. Repeat it for more. Without it they get none.

For import and export:
  --format NAME    json (or jsonl), csv, lines or key-value. By default the file's name and content decide.
  --partition N    Only that partition.
  --replace        Let export write over a file.
  --isolation read_uncommitted
                   Export the records of open and aborted transactions too.
For import:
  --key NAME       The column, or the JSON member, that is the key.
  --header yes|no  Whether the first row of a CSV file names its columns.
  --header-line N  The line that names them. The lines above it are not imported.
  --times WHICH    keep the times in the file even if the records then expire, or use the time now.
  --separator NAME comma, semicolon, tab or bar.
  --encoding NAME  Such as windows-1252. By default it is UTF-8, or UTF-16 with its mark.
  --whole          Store each row as the value, even one that has just a key and a value.

Exit status: 0 done, 1 failed, 2 wrong usage.
)");
}

} // namespace minikafka
