// A Go worker that records its activities and asks the memory about an error.
//
// With `temporal server start-dev` and `mem serve` running, do `go mod tidy`
// and then `go run .` twice. The second run is told what the first found out.
package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"log/slog"
	"os"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
)

type Bucket struct {
	Name   string `json:"name"`
	Region string `json:"region"`
}

func CreateBucket(_ context.Context, bucket Bucket) (string, error) {
	if bucket.Region != "eu-west-1" {
		message := fmt.Sprintf("the region '%s' does not exist", bucket.Region)
		return "", temporal.NewNonRetryableApplicationError(message, "InvalidLocation", nil)
	}
	return "Created " + bucket.Name, nil
}

// Provision returns what the memory knew about its mistake. An agent would give
// that to its model; here the correction is scripted.
func Provision(ctx workflow.Context, name string) (string, error) {
	ctx = workflow.WithScheduleToCloseTimeout(ctx, time.Minute)
	bucket := Bucket{Name: name, Region: "Europe"}
	err := workflow.ExecuteActivity(ctx, CreateBucket, bucket).Get(ctx, nil)
	if err == nil {
		return "", nil
	}
	known := recall(ctx, Question{Tool: "CreateBucket", Command: ArgumentsText(bucket), Error: FailureText(err)})
	bucket.Region = "eu-west-1"
	return known.Same, workflow.ExecuteActivity(ctx, CreateBucket, bucket).Get(ctx, nil)
}

// recall gives an empty answer if the memory gives none within 5 seconds.
func recall(ctx workflow.Context, question Question) (known Answer) {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		ScheduleToCloseTimeout: 5 * time.Second,
		RetryPolicy:            &temporal.RetryPolicy{MaximumAttempts: 1},
	})
	if err := workflow.ExecuteActivity(ctx, RecallActivity, question).Get(ctx, &known); err != nil {
		workflow.GetLogger(ctx).Warn("the memory gave no answer", "error", err)
	}
	return known
}

func run() error {
	server, err := client.Dial(client.Options{HostPort: os.Getenv("TEMPORAL_HOSTPORT"), Logger: slog.Default()})
	if err != nil {
		return err
	}
	defer server.Close()
	memory := NewMemory()
	defer memory.Flush(5 * time.Second)

	queue := cmp.Or(os.Getenv("TEMPORAL_TASK_QUEUE"), "go-workers")
	w := worker.New(server, queue, worker.Options{
		Interceptors: []interceptor.WorkerInterceptor{&Recorder{Memory: memory}},
	})
	w.RegisterWorkflow(Provision)
	w.RegisterActivity(CreateBucket)
	w.RegisterActivityWithOptions(memory.Recall, activity.RegisterOptions{Name: RecallActivity})
	if err := w.Start(); err != nil {
		return err
	}
	defer w.Stop()

	ctx := context.Background()
	started, err := server.ExecuteWorkflow(ctx, client.StartWorkflowOptions{TaskQueue: queue}, Provision, "logs")
	if err != nil {
		return err
	}
	var known string
	if err := started.Get(ctx, &known); err != nil {
		return err
	}
	fmt.Println(cmp.Or(known, "The memory knew no fix."))
	return nil
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}
