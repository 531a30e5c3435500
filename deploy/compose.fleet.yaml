# A watcher that hands the work to workers, which see no folder. See docs/fleet.md.
name: dropkerb-fleet

x-member: &member
  depends_on:
    queue: { condition: service_healthy }
  environment:
    DROPKERB_QUEUE_URL: redis://:${QUEUE_PASSWORD:?Make one with openssl rand -hex 32}@queue:6379
    DROPKERB_FLEET_KEY: ${DROPKERB_FLEET_KEY:?Make one with openssl rand -hex 32}

services:
  watch:
    <<: *member
    extends: { file: compose.yaml, service: watch }
    command: [watch, --queue]

  worker:
    <<: *member
    extends: { file: compose.base.yaml, service: dropkerb }
    command: [worker]
    deploy: { replicas: 2 }

  queue:
    image: valkey/valkey:8
    # BullMQ needs every key kept.
    command:
      [
        valkey-server,
        --appendonly,
        "yes",
        --maxmemory-policy,
        noeviction,
        --requirepass,
        "${QUEUE_PASSWORD}",
      ]
    restart: unless-stopped
    environment:
      REDISCLI_AUTH: ${QUEUE_PASSWORD}
    healthcheck:
      test: valkey-cli ping | grep -q PONG
      interval: 5s
    volumes: [queue:/data]

volumes:
  queue:
