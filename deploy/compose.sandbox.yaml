# Lets bubblewrap make its namespaces, which switches on mathematics and Python. Read docs/sandbox.md first.
#   docker compose -f compose.yaml -f deploy/compose.sandbox.yaml up -d
services:
  chat-worker: &unconfined
    security_opt: ["seccomp=unconfined", "apparmor=unconfined"]
  web: *unconfined
