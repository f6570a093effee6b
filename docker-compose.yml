# The whole of Parlor, each service in a container of its own: `docker compose up --build`.
# docs/deployment.md explains the variables, the volumes and scaling.

x-build: &build
  context: .
  target: service

x-build-args: &build-args
  GOLANG_IMAGE: ${GOLANG_IMAGE:-golang:1.26.8-bookworm}

# Each process reads the settings that it has. Those without a value come from your shell or .env.
x-settings: &settings
  PARLOR_PLAYERS_ADDRESS: players:50051
  PARLOR_MASTERMIND_ADDRESS: mastermind:50051
  PARLOR_MEMORY_ADDRESS: memory:50051
  PARLOR_SUDOKU_ADDRESS: sudoku:50051
  PARLOR_CONNECT4_ADDRESS: connect4:50051
  PARLOR_CONNECT4_AI_ADDRESS: connect4-ai:50051
  PARLOR_DATABASE_DIRECT_URL: ""
  PARLOR_SCHEMA_PREFIX: ""
  PARLOR_ABANDON_AFTER:
  PARLOR_BACKEND_OPEN_GAMES:
  PARLOR_BASE_PATH:
  PARLOR_CORS_ORIGINS:
  PARLOR_EMBED_ORIGINS:
  PARLOR_EPISODE_IDLE:
  PARLOR_EPISODES:
  PARLOR_GUEST_LIMIT:
  PARLOR_KEEP_FINISHED:
  PARLOR_LOG_FORMAT: ${PARLOR_LOG_FORMAT:-json}
  PARLOR_LOG_LEVEL:
  PARLOR_NO_GUESTS:
  PARLOR_OPEN_GAMES:
  PARLOR_OTLP_ENDPOINT:
  PARLOR_RATE_LIMIT:
  PARLOR_REQUIRE_TOKEN:
  PARLOR_SEARCHES:
  PARLOR_START_AFRESH:
  PARLOR_TABLE_MB:
  PARLOR_TIME_ZONE:
  PARLOR_TRUSTED_PROXIES:
  PARLOR_WEB_DIR:
  PARLOR_WEBHOOK_NETWORKS:
  OTEL_EXPORTER_OTLP_ENDPOINT:
  OTEL_EXPORTER_OTLP_HEADERS:
  OTEL_EXPORTER_OTLP_PROTOCOL:
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT:
  OTEL_RESOURCE_ATTRIBUTES:
  OTEL_SDK_DISABLED:
  OTEL_SERVICE_NAME:
  OTEL_TRACES_SAMPLER:
  OTEL_TRACES_SAMPLER_ARG:

x-keys:
  - &public-keys public-keys:/keys/public:ro
  - &service-key service-key:/keys/service:ro

x-service: &service
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Or a stopped service's name would be tried in the host's search domains, and could be another machine's.
  dns_search: .
  # gRPC and the admin port, on free ports of the host's loopback, so that any service can scale.
  ports: ["127.0.0.1::50051", "127.0.0.1::9090"]
  depends_on:
    postgres: { condition: service_healthy }

services:
  gateway:
    <<: *service
    build: { <<: *build, args: { <<: *build-args, PROGRAM: gateway } }
    environment: *settings
    ports: ["${PARLOR_PUBLISH:-127.0.0.1:3000}:3000", "127.0.0.1::9090"]
    depends_on:
      players: { condition: service_healthy }
      mastermind: { condition: service_healthy }
      memory: { condition: service_healthy }
      sudoku: { condition: service_healthy }
      connect4: { condition: service_healthy }
      connect4-ai: { condition: service_healthy }

  players:
    <<: *service
    build: { <<: *build, target: players, args: *build-args }
    environment:
      <<: *settings
      PARLOR_DATABASE_URL: postgres://players@postgres/parlor?passfile=/password/pgpass&sslmode=disable&connect_timeout=15
    # It makes the keys at first start.
    volumes:
      - private-keys:/keys/private
      - service-key:/keys/service
      - public-keys:/keys/public
      - players-password:/password:ro

  mastermind:
    <<: *service
    build: { <<: *build, args: { <<: *build-args, PROGRAM: mastermind } }
    environment:
      <<: *settings
      PARLOR_DATABASE_URL: postgres://mastermind@postgres/parlor?passfile=/password/pgpass&sslmode=disable&connect_timeout=15
    volumes: [*public-keys, *service-key, "mastermind-password:/password:ro"]

  memory:
    <<: *service
    build: { <<: *build, args: { <<: *build-args, PROGRAM: memory } }
    environment:
      <<: *settings
      PARLOR_DATABASE_URL: postgres://memory@postgres/parlor?passfile=/password/pgpass&sslmode=disable&connect_timeout=15
    volumes: [*public-keys, *service-key, "memory-password:/password:ro"]

  sudoku:
    <<: *service
    build: { <<: *build, args: { <<: *build-args, PROGRAM: sudoku } }
    environment:
      <<: *settings
      PARLOR_DATABASE_URL: postgres://sudoku@postgres/parlor?passfile=/password/pgpass&sslmode=disable&connect_timeout=15
    volumes: [*public-keys, *service-key, "sudoku-password:/password:ro"]

  connect4:
    <<: *service
    build: { <<: *build, args: { <<: *build-args, PROGRAM: connect4 } }
    environment:
      <<: *settings
      PARLOR_DATABASE_URL: postgres://connect4@postgres/parlor?passfile=/password/pgpass&sslmode=disable&connect_timeout=15
    volumes: [*public-keys, *service-key, "connect4-password:/password:ro"]

  connect4-ai:
    <<: *service
    build: { <<: *build, args: { <<: *build-args, PROGRAM: connect4-ai } }
    environment: *settings
    volumes: [*public-keys, *service-key]
    depends_on: {}

  postgres:
    image: ${POSTGRES_IMAGE:-postgres:15.18-bookworm}
    restart: unless-stopped
    entrypoint: [bash, /parlor/postgres.sh]
    command: [postgres, -c, max_connections=300]
    environment:
      POSTGRES_DB: parlor
      # From version 18 the image's default is another folder.
      PGDATA: /var/lib/postgresql/data
    volumes:
      - postgres:/var/lib/postgresql/data
      # z labels the folder, so that a container may read it where SELinux is on.
      - ./deploy:/parlor:ro,z
      - players-password:/passwords/players
      - mastermind-password:/passwords/mastermind
      - memory-password:/passwords/memory
      - sudoku-password:/passwords/sudoku
      - connect4-password:/passwords/connect4
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 5s
      timeout: 30s
      start_period: 120s

volumes:
  postgres:
  private-keys:
  service-key:
  public-keys:
  players-password:
  mastermind-password:
  memory-password:
  sudoku-password:
  connect4-password:
