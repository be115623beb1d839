module example.com/go-worker

go 1.23.0

require go.temporal.io/sdk v1.40.0
