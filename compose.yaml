# A campus installation. Settings go in .env: see deploy/env.example and docs/deploying.md.
name: ela

x-confined: &confined
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: { driver: local }

x-checks: &checks
  interval: 10s
  timeout: 5s
  retries: 3
  start_period: 2m

x-tutor: &tutor
  <<: *confined
  build: { context: ., target: tutor }
  init: true
  stop_grace_period: 35s # more than ELA_DRAIN_SECONDS
  env_file: [{ path: .env, required: false }]
  environment:
    ELA_SETTINGS_DIR: /passwords
    ELA_PUBLIC_URL: https://${ELA_DOMAIN:-localhost}
    ELA_ALLOWED_HOSTS: 127.0.0.1,web,${ELA_ALLOWED_HOSTS:-}
    # The web process publishes no port, so only this host and its containers can reach it.
    ELA_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    ELA_HEARTBEAT_FILE: /tmp/heartbeat
    ELA_LOG_LEVEL: ${ELA_LOG_LEVEL:-INFO}
  volumes: ["data:/data", "models:/cache", "passwords:/passwords:ro"]
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_healthy }
  healthcheck:
    <<: *checks
    test: [CMD-SHELL, "find /tmp/heartbeat -mmin -1 | grep -q ."]

services:
  passwords:
    <<: *confined
    build: { context: ., target: tutor }
    command: [make-passwords, /passwords, db, redis]
    restart: "no"
    network_mode: none
    volumes: ["passwords:/passwords"]

  db:
    <<: *confined
    image: postgres:15-bookworm
    user: postgres
    tmpfs: [/tmp, /var/run/postgresql]
    shm_size: 256m
    stop_grace_period: 1m
    environment:
      POSTGRES_USER: ela
      POSTGRES_PASSWORD_FILE: /passwords/postgresql_password
    volumes: ["database:/var/lib/postgresql/data", "passwords:/passwords:ro"]
    depends_on:
      passwords: { condition: service_completed_successfully }
    healthcheck:
      <<: *checks
      # By TCP, which the server that sets up a new database does not listen on.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, ela]

  redis:
    <<: *confined
    image: redis:7.2-bookworm
    user: redis
    command: [redis-server, /passwords/redis.conf]
    volumes: ["passwords:/passwords:ro"]
    depends_on:
      passwords: { condition: service_completed_successfully }
    healthcheck:
      <<: *checks
      test: [CMD-SHELL, "REDISCLI_AUTH=$$(cat /passwords/redis_password) redis-cli ping | grep -q PONG"]

  migrate:
    <<: *tutor
    command: [ela, migrate, --no-input]
    restart: "no"
    depends_on:
      db: { condition: service_healthy }
    healthcheck: { disable: true }

  web:
    <<: *tutor
    command: [ela, serve, --host, 0.0.0.0, --port, "8000"]
    healthcheck:
      <<: *checks
      test: [CMD, curl, --fail-with-body, --silent, --noproxy, "*", "http://127.0.0.1:8000/readyz"]

  chat-worker:
    <<: *tutor
    command: [ela, worker, --queue, chat]
    deploy: { replicas: "${ELA_CHAT_WORKERS:-2}" }

  indexing-worker:
    <<: *tutor
    command: [ela, worker, --queue, sync]
    deploy: { replicas: "${ELA_INDEXING_WORKERS:-1}" }
    cpu_shares: 64 # against 1024; between containers, a process's own priority counts for nothing

  scheduler:
    <<: *tutor
    command: [ela, scheduler]

  proxy:
    <<: *confined
    build: { context: ., target: proxy }
    stop_grace_period: 35s
    environment:
      ELA_DOMAIN: ${ELA_DOMAIN:-localhost}
      ELA_TLS: ${ELA_TLS:-internal}
    ports: ["80:8080", "443:8443"]
    volumes: ["proxy:/data", "./certificates:/certificates:ro"]
    depends_on: [web]
    healthcheck:
      <<: *checks
      test: [CMD, curl, --fail, --silent, --noproxy, "*", "http://127.0.0.1:8080/proxyz"]

volumes:
  data: # the secret key and the encryption keys
  database:
  models:
  passwords:
  proxy: # certificates that Caddy obtained
