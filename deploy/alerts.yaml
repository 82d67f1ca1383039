# Prometheus alerting rules, for a scrape job named `ela`.
groups:
  - name: ela
    rules:
      - alert: TutorDown
        expr: up{job="ela"} == 0 or ela_ready == 0
        for: 2m
        annotations: { summary: "Students' messages are not being answered. /readyz says why." }
      - alert: TutorBackgroundStalled
        expr: ela_stalled{queue="sync"} == 1 or ela_processes{role="sync"} == 0
        for: 5m
        annotations: { summary: "Nothing is synced or indexed, and no e-mail goes out, wellbeing flags included." }
      - alert: TutorOverloaded
        expr: ela_recent_wait_seconds{quantile="0.95"} > 10
        for: 10m
        annotations: { summary: "Messages wait for a worker. Add chat workers." }
      - alert: TutorTurnsFailing
        expr: ela_recent_turns{outcome="failed"} > 2
        for: 10m
        annotations: { summary: "Turns keep failing. See Runs in the console." }
      - alert: TutorOutboxGaveUp
        expr: ela_failed_work{work="outbox"} > 0
        annotations: { summary: "An e-mail, webhook or notification could not be delivered." }
