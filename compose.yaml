# Put ICETEA_SECRET_KEY and POSTGRES_PASSWORD in a file named .env, then:
#   docker compose up --scale worker=2
x-icetea: &icetea
  build: .
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://icetea:${POSTGRES_PASSWORD:?}@database/icetea
    REDIS_URL: redis://redis:6379/0
    ICETEA_SECRET_KEY: ${ICETEA_SECRET_KEY:?}
    ICETEA_URL: ${ICETEA_URL:-http://localhost:8000}
  depends_on:
    database: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *icetea
    command: serve --workers 0
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["web:/data"]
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
