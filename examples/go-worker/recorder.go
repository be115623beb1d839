package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/interceptor"
	"go.temporal.io/sdk/temporal"
)

const maxPayloadBytes = 64 << 10

// Recorder is a worker interceptor that records every attempt at an activity.
// It changes no result or error, and no activity waits for the memory.
type Recorder struct {
	interceptor.WorkerInterceptorBase
	Memory *Memory
}

func (r *Recorder) InterceptActivity(
	_ context.Context, next interceptor.ActivityInboundInterceptor,
) interceptor.ActivityInboundInterceptor {
	return &watcher{interceptor.ActivityInboundInterceptorBase{Next: next}, r.Memory}
}

type watcher struct {
	interceptor.ActivityInboundInterceptorBase
	memory *Memory
}

func (w *watcher) ExecuteActivity(ctx context.Context, in *interceptor.ExecuteActivityInput) (any, error) {
	info := activity.GetInfo(ctx)
	if info.WorkflowExecution.ID == "" || strings.HasPrefix(info.ActivityType.Name, "hardwon.") {
		return w.Next.ExecuteActivity(ctx, in)
	}
	command, began := ArgumentsText(in.Args...), time.Now() // now, since the activity may change them
	note := func(text string, isError bool) {
		// It is dated by the server's clock, which all workers and the history share.
		ended := info.StartedTime.Add(time.Since(began))
		w.memory.keep(ingest{
			Source:   "temporal:workflow/" + info.WorkflowExecution.ID,
			RunID:    info.WorkflowExecution.RunID,
			Workflow: info.WorkflowType.Name,
			Records: []record{{
				Role: "tool_result", Key: attemptKey(info), Tool: info.ActivityType.Name, Command: command,
				Text: text, IsError: isError, Timestamp: ended, Position: ended.UnixMicro(),
			}},
		})
	}
	defer func() {
		if cause := recover(); cause != nil {
			note(fmt.Sprint("PanicError: ", cause), true)
			panic(cause)
		}
	}()

	result, err := w.Next.ExecuteActivity(ctx, in)
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded): // the server has given up on it, whatever it says now
		note("activity StartToClose timeout", true)
	case err == nil:
		note(resultText(result), false)
	case errors.Is(err, activity.ErrResultPending), errors.Is(err, context.Canceled), temporal.IsCanceledError(err):
		// It has neither worked nor failed.
	default:
		note(FailureText(err), true)
	}
	return result, err
}

// attemptKey is the key that `mem temporal import` gives the same attempt, so that it counts once.
func attemptKey(info activity.Info) string {
	id, when := sha256.Sum256([]byte(info.ActivityID)), fmt.Sprint(info.ScheduledTime.UnixMilli())
	if info.IsLocalActivity {
		when = "local"
	}
	return fmt.Sprintf("activity/%x/%s/%d", id[:16], when, info.Attempt)
}

// FailureText words an error as an import does, both in the activity and in its workflow.
func FailureText(err error) string {
	var lines []string
	for failure := temporal.GetDefaultFailureConverter().ErrorToFailure(err); failure != nil; failure = failure.Cause {
		line := failure.Message
		if kind := failure.GetApplicationFailureInfo().GetType(); kind != "" {
			line = kind + ": " + line
		}
		if failure.GetActivityFailureInfo() == nil && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\nCaused by: ")
}

// ArgumentsText is a JSON object: a lone struct as it is, and otherwise arg1, arg2 and so on.
func ArgumentsText(arguments ...any) string {
	named := map[string]json.RawMessage{}
	for index, argument := range arguments {
		text := jsonText(argument)
		if len(arguments) == 1 && strings.HasPrefix(text, "{") {
			return text
		}
		named[fmt.Sprint("arg", index+1)] = json.RawMessage(text)
	}
	if text := jsonText(named); strings.HasPrefix(text, "{") {
		return text
	}
	return `{"arguments": "[long]"}`
}

func resultText(result any) string {
	text, plain := jsonText(result), ""
	if json.Unmarshal([]byte(text), &plain) == nil { // a string, or null
		return plain
	}
	return text
}

// jsonText never cuts a value, since half a secret might not be recognised as one.
func jsonText(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(value) != nil {
		return `"[unread payload]"`
	}
	if text.Len() > maxPayloadBytes {
		return `"[large payload]"`
	}
	return strings.TrimSpace(text.String())
}
