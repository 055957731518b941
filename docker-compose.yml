# Denota on one machine. docs/deployment.md explains it, and .env.example lists its settings.
name: denota

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging: {driver: local}

x-build: &build
  context: .
  dockerfile: deploy/Dockerfile
  target: cpu

x-denota: &denota
  <<: *confined
  build: *build
  env_file: [{path: .env, required: false}]
  # /tmp is a volume, not memory: uploads of many gigabytes pass through it.
  volumes: ["cache:/cache", /tmp]
  depends_on:
    redis: {condition: service_healthy}
    s3: {condition: service_healthy}

x-credentials: &credentials
  AWS_ACCESS_KEY_ID: denota
  AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:?set it in .env, as .env.example shows}

x-store: &store
  <<: *credentials
  DENOTA_STORE: s3://denota
  AWS_ENDPOINT_URL: http://s3:8333
  AWS_REGION: us-east-1

x-jobs: &jobs
  <<: *store
  DENOTA_REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env, as .env.example shows}@redis:6379/0

x-health: &health
  interval: 30s
  timeout: 20s
  start_period: 2m
  start_interval: 3s

x-server: &server
  <<: *denota
  stop_grace_period: 30s
  healthcheck:
    <<: *health
    test: [CMD, python, /opt/denota/probe.py, "8000"]

x-worker: &worker
  <<: *denota
  cpus: ${WORKER_CORES:-2}
  mem_limit: ${WORKER_MEMORY:-8g}
  environment: &worker-environment
    <<: *jobs
    DENOTA_API_KEYS: ""
    DENOTA_THREADS: ${WORKER_CORES:-2}
    OMP_NUM_THREADS: ${WORKER_CORES:-2}
  # Long enough to finish a shard. A longer step is cut off, and done again later.
  stop_grace_period: 3m
  healthcheck:
    <<: *health
    start_period: 5m  # A GPU worker first checks its card.
    test: [CMD, python, /opt/denota/probe.py]

services:
  proxy:
    <<: *confined
    image: traefik:v3.7
    user: "65534:65534"
    command: [--configFile=/etc/traefik/proxy.yml]
    volumes:
      - ./deploy/compose/proxy.yml:/etc/traefik/proxy.yml:ro
      - ./deploy/compose/routes.yml:/etc/traefik/routes.yml:ro
    ports: ["${LISTEN:-127.0.0.1:8000}:8080"]
    depends_on:
      gateway: {condition: service_healthy}
      entailment: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: [CMD, traefik, healthcheck, --configFile=/etc/traefik/proxy.yml]

  # It has every route, so that /docs is whole; the proxy spares it the entailment requests.
  gateway:
    <<: *server
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: *jobs
      DENOTA_API_KEYS: &keys ${DENOTA_API_KEYS:?set it in .env, as .env.example shows}
      DENOTA_THREADS: 1

  entailment:
    <<: *server
    build:
      <<: *build
      target: ${ENTAILMENT_TARGET:-cpu}
    command: [serve, --host, 0.0.0.0, --port, "8000", --only, entailment]
    cpus: ${ENTAILMENT_CORES:-2}
    environment:
      <<: *store  # For photo pools and trained classifiers.
      REDIS_PASSWORD: ""
      DENOTA_API_KEYS: *keys
      DENOTA_THREADS: ${ENTAILMENT_CORES:-2}
      OMP_NUM_THREADS: ${ENTAILMENT_CORES:-2}
    depends_on:
      s3: {condition: service_healthy}

  embedder:
    <<: *worker
    command: [worker, --queue, embed]

  embedder-gpu:
    <<: *worker
    profiles: [gpu]
    build:
      <<: *build
      target: cuda
    command: [worker, --queue, embed]
    # A core decodes about 330 photos a second, far fewer than a card takes, so it gets more cores.
    cpus: ${WORKER_CORES:-0}
    mem_limit: ${WORKER_MEMORY:-12g}
    environment:
      <<: *worker-environment
      DENOTA_DEVICE: cuda
      DENOTA_THREADS: ${WORKER_CORES:-8}
      OMP_NUM_THREADS: ${WORKER_CORES:-8}
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]

  analysis:
    <<: *worker
    command: [worker, --queue, analysis]

  redis:
    <<: *confined
    image: redis:7.4-alpine
    user: redis
    command:
      - redis-server
      - --bind
      - 0.0.0.0
      - --port
      - "6379"
      - --dir
      - /data
      - --appendonly
      - "yes"
      - --maxmemory-policy
      - noeviction
      - --requirepass
      - ${REDIS_PASSWORD}
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes: ["redis:/data"]
    healthcheck:
      <<: *health
      test: [CMD, redis-cli, -e, -p, "6379", ping]

  store:
    <<: *confined
    image: chrislusf/seaweedfs:4.18
    user: &seaweed "1000:1000"
    # Its other ports ask for no password, and one of them opens wherever S3 does.
    network_mode: none
    command:
      - server
      - -dir=/data
      - -ip=127.0.0.1
      - -s3
      - -s3.localSocket=/data/s3.sock
      - -s3.port=8333
      - -s3.port.iceberg=0
      - -master.telemetry=false
      - -master.electionTimeout=1s
      # As many small volumes as the disk holds.
      - -master.volumeSizeLimitMB=256
      - -volume.max=0
      - -volume.minFreeSpace=100MiB
      - -volume.preStopSeconds=0
    # These make the one S3 user. Its first write makes the bucket.
    environment: *credentials
    volumes: ["store:/data"]
    tmpfs: ["/tmp:mode=1777"]
    stop_grace_period: 30s
    healthcheck:
      <<: *health
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8333/healthz"]

  # The one way in to the store.
  s3:
    <<: *confined
    image: haproxy:3.2-alpine
    user: *seaweed  # The socket is its owner's alone.
    command: [-f, /etc/haproxy/s3.cfg]
    volumes:
      - ./deploy/compose/s3.cfg:/etc/haproxy/s3.cfg:ro
      - store:/data:ro
    depends_on:
      store: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8333/healthz"]

volumes:
  store:
  redis:
  cache:
