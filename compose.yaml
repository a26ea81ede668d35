# docs/server/deployment.md, under "Containers", says how to start this.
x-icetea: &icetea
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://icetea@database/icetea
    # Not in the address, where a slash or an @ in it would break it.
    PGPASSWORD: ${POSTGRES_PASSWORD:?}
    REDIS_URL: redis://redis:6379/0
    ICETEA_SECRET_KEY: ${ICETEA_SECRET_KEY:?}
    ICETEA_URL: ${ICETEA_URL:-http://localhost:8000}
    # A proxy on the host arrives from Docker's own network.
    ICETEA_PROXIES: ${ICETEA_PROXIES:-172.16.0.0/12,192.168.0.0/16}
    ICETEA_DOWNLOADS: ${ICETEA_DOWNLOADS:-1}
  # One home for all, so that engines and language models are stored once.
  volumes: ["web:/data"]
  depends_on:
    database: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *icetea
    command: serve --workers 0
    ports: ["127.0.0.1:8000:8000"]
  worker:
    <<: *icetea
    command: worker
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: icetea
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    healthcheck:
      test: pg_isready -h localhost -U icetea
      interval: 5s
    volumes: ["database:/var/lib/postgresql/data"]
  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save ""

volumes:
  web:
  database:
