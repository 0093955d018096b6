# One of the profiles `cpu` and `gpu` must be on: it decides who serves the gpu queue. See docs/operations.md.
name: prereq

x-prereq: &prereq
  build: {context: .., dockerfile: docker/Dockerfile}
  image: prereq-platform:local
  pull_policy: never
  init: true
  restart: unless-stopped
  # Compose cannot pass on variables by a pattern, so any other AIRFLOW_CONN_* or AIRFLOW__* goes in this file.
  env_file: [{path: .env, required: false}]
  environment:
    # With no value, these come from the shell or from .env, if they are set there.
    PREREQ_LANGUAGE_MODEL_KEY:
    AIRFLOW_CONN_SMTP_DEFAULT:
    HF_TOKEN:
    PREREQ_DATABASE: postgresql+psycopg://airflow:${POSTGRES_PASSWORD:?Set it in docker/.env}@postgres/airflow
    PREREQ_BROKER: redis://:${REDIS_PASSWORD:?Set it in docker/.env}@redis/0
    PREREQ_API_URL: http://airflow:8080
    PREREQ_HOME: ${PREREQ_HOME:?Set it to the absolute path of a home that user 1000 can write}
  volumes:
    # At the host's own path, because the warehouse's clickstream view names its files in full.
    - &home {type: bind, source: "${PREREQ_HOME}", target: "${PREREQ_HOME}", bind: {create_host_path: false}}
    - models:/home/prereq/.cache

x-worker: &worker
  <<: *prereq
  depends_on:
    airflow: {condition: service_healthy}
  healthcheck:
    test:
      - CMD-SHELL
      - celery --broker "$$PREREQ_BROKER" inspect ping --timeout 10 | grep -q "@$$(hostname)"
    interval: 60s
    timeout: 30s
    start_period: 60s

services:
  postgres:
    image: postgres:16
    restart: unless-stopped
    environment:
      POSTGRES_USER: airflow
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in docker/.env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=airflow]
      interval: 10s

  redis:
    image: redis:7.2
    restart: unless-stopped
    user: redis
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?Set it in docker/.env}
    # On standard input, so that the password is in no process list.
    command: [sh, -c, 'echo "requirepass $$REDISCLI_AUTH" | redis-server -']
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 10s

  airflow:
    <<: *prereq
    command: [up, --host, 0.0.0.0]
    ports: ["127.0.0.1:8080:8080"]
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test: [CMD, python, -c, "import httpx; httpx.get('http://127.0.0.1:8080/api/v2/monitor/health').raise_for_status()"]
      interval: 15s
      start_period: 120s

  worker:
    <<: *worker
    command: [worker, --queue, default, --concurrency, "2"]

  gpu-queue-on-cpu:
    <<: *worker
    profiles: [cpu]
    command: [worker, --queue, gpu]

  gpu-worker:
    <<: *worker
    profiles: [gpu]
    command: [worker, --queue, gpu]
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]

  serve:
    build: {context: .., dockerfile: docker/Dockerfile, target: serving}
    image: prereq-serving:local
    pull_policy: never
    profiles: [serve]
    init: true
    restart: unless-stopped
    ports: ["127.0.0.1:8000:8000"]
    environment:
      PREREQ_HOME: ${PREREQ_HOME:?Set it to the absolute path of a home that user 1000 can write}
      PREREQ_TOKEN:
    volumes: [*home]
    healthcheck:
      test: [CMD, python, -c, "import socket; socket.create_connection(('127.0.0.1', 8000), 5)"]
      interval: 30s

volumes:
  models:
  postgres:
