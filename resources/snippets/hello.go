// go mod init hello && go mod tidy
// go run hello.go
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"

	"github.com/twmb/franz-go/pkg/kgo"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	client, err := kgo.NewClient(kgo.SeedBrokers("127.0.0.1:9092"), kgo.ClientID(fmt.Sprint("go-", os.Getpid())),
		kgo.AllowAutoTopicCreation(), kgo.ConsumerGroup("go-readers"), kgo.ConsumeTopics("orders"))
	if err != nil {
		log.Fatal(err)
	}
	defer client.Close()

	record := &kgo.Record{Topic: "orders", Key: []byte("user-1"), Value: []byte("hello from Go")}
	if err := client.ProduceSync(ctx, record).FirstErr(); err != nil {
		log.Fatal(err)
	}
	for ctx.Err() == nil { // Until Ctrl+C.
		client.PollFetches(ctx).EachRecord(func(it *kgo.Record) {
			fmt.Println(it.Partition, it.Offset, string(it.Value))
		})
	}
}
