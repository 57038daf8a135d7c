// One of the drivers that libraries.py describes.
package main

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
)

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	job, server, topic, word := os.Args[1], os.Args[2], os.Args[3], os.Args[4]
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	codecs := map[string]kgo.CompressionCodec{"gzip": kgo.GzipCompression(), "snappy": kgo.SnappyCompression(),
		"lz4": kgo.Lz4Compression(), "zstd": kgo.ZstdCompression()}
	options := map[string][]kgo.Opt{
		"produce":  {kgo.ProducerBatchCompression(codecs[word]), kgo.ProducerLinger(100 * time.Millisecond)},
		"transact": {kgo.TransactionalID("t")},
		"consume": {kgo.ClientID(word), kgo.ConsumerGroup(topic), kgo.ConsumeTopics(topic),
			kgo.HeartbeatInterval(300 * time.Millisecond), kgo.FetchMaxWait(300 * time.Millisecond)},
	}
	client, err := kgo.NewClient(append(options[job], kgo.SeedBrokers(server), kgo.MetadataMinAge(time.Second))...)
	must(err)
	defer client.Close()

	if job == "transact" {
		must(client.BeginTransaction())
	}
	if job != "consume" {
		var records []*kgo.Record
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			key, value, _ := strings.Cut(lines.Text(), " ")
			records = append(records, &kgo.Record{Topic: topic, Key: []byte(key), Value: []byte(value)})
		}
		must(client.ProduceSync(ctx, records...).FirstErr())
	}
	if job == "transact" {
		must(client.EndTransaction(ctx, kgo.TryCommit))
	}
	for job == "consume" && ctx.Err() == nil {
		client.PollFetches(ctx).EachRecord(func(it *kgo.Record) { fmt.Println(string(it.Value)) })
		_ = client.CommitUncommittedOffsets(ctx) // One that a rebalance refuses is made good by the next.
	}
}
