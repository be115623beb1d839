# Two ways to fetch a report. The mirror is gone, and the workflow finds that out.
routes:
  - name: from-mirror
    tool: reports
    task: fetch-report
    command: [sh, fetch-report.sh, --from, mirror]
    timeout: 10
  - name: from-origin
    tool: reports
    task: fetch-report
    command: [sh, fetch-report.sh, --from, origin]
    timeout: 10
