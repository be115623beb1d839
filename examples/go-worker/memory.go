package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"strings"
	"time"
)

// RecallActivity is the name of Memory.Recall. Neither the Recorder nor an
// import records an activity whose name begins with "hardwon.".
const RecallActivity = "hardwon.Recall"

var errRefused = errors.New("the memory refused the request")

// Memory is a client of the HTTP API of `mem serve`.
type Memory struct {
	url, key, project string
	waiting           chan ingest
	sent              chan struct{}
}

type ingest struct {
	Project  string   `json:"project"`
	Source   string   `json:"source"`
	RunID    string   `json:"run_id"`
	Workflow string   `json:"workflow"`
	Records  []record `json:"records"`
}

type record struct {
	Role      string    `json:"role"`
	Key       string    `json:"key"`
	Tool      string    `json:"tool"`
	Command   string    `json:"command"`
	Text      string    `json:"text"`
	IsError   bool      `json:"is_error"`
	Timestamp time.Time `json:"timestamp"`
	Position  int64     `json:"source_position"`
}

// Question says which call failed, and how.
type Question struct {
	Project string `json:"project"`
	Tool    string `json:"tool"`
	Command string `json:"command"`
	Error   string `json:"error"`
}

// Answer holds text for a prompt, about the same error and about similar ones.
type Answer struct {
	Same    string `json:"tier_1"`
	Similar string `json:"tier_2"`
}

// NewMemory reads the same variables as `mem`, and starts sending in the background.
func NewMemory() *Memory {
	m := &Memory{
		url:     strings.TrimRight(cmp.Or(os.Getenv("MEMORY_SERVICE_URL"), "http://127.0.0.1:8080"), "/"),
		key:     os.Getenv("MEMORY_API_KEY"),
		project: os.Getenv("MEM_PROJECT"),
		waiting: make(chan ingest, 1000),
		sent:    make(chan struct{}),
	}
	go m.send()
	return m
}

// Recall is an activity that asks what is known about an error.
func (m *Memory) Recall(ctx context.Context, question Question) (Answer, error) {
	var answer Answer
	question.Project = cmp.Or(question.Project, m.project)
	err := m.post(ctx, "/memory/context", question, &answer)
	return answer, err
}

// Flush waits, for a limited time, until the attempts so far are stored.
// Call it once, after the worker has stopped.
func (m *Memory) Flush(patience time.Duration) {
	// The channel stays open, since an activity can outlive its worker.
	go func() { m.waiting <- ingest{} }()
	select {
	case <-m.sent:
	case <-time.After(patience):
		slog.Warn("some attempts were not recorded: the memory did not answer in time")
	}
}

// keep never blocks.
func (m *Memory) keep(run ingest) {
	run.Project = m.project
	select {
	case m.waiting <- run:
	default:
		slog.Warn("an attempt was not recorded: too many wait for the memory", "source", run.Source)
	}
}

// send outlasts outages. To repeat a request is safe, since a run keeps one record for each key.
func (m *Memory) send() {
	defer close(m.sent)
	for run := <-m.waiting; run.Records != nil; run = <-m.waiting {
		for pause := time.Second; ; pause = min(2*pause, 30*time.Second) {
			err := m.post(context.Background(), "/memory/ingest", run, new(struct{}))
			if err == nil {
				break
			}
			slog.Warn("the memory did not take an attempt", "source", run.Source, "error", err)
			if errors.Is(err, errRefused) {
				break
			}
			time.Sleep(pause)
		}
	}
}

func (m *Memory) post(ctx context.Context, path string, body, reply any) error {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	encoded, err := json.Marshal(body)
	if err != nil {
		return fmt.Errorf("%w: %w", errRefused, err)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, m.url+path, bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	if m.key != "" {
		request.Header.Set("Authorization", "Bearer "+m.key)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode < 300 {
		return json.NewDecoder(response.Body).Decode(reply)
	}
	problem, _ := io.ReadAll(io.LimitReader(response.Body, 1000))
	if response.StatusCode < 500 && response.StatusCode != http.StatusTooManyRequests {
		return fmt.Errorf("%w: %s", errRefused, problem)
	}
	return fmt.Errorf("%s: %s", response.Status, problem)
}
