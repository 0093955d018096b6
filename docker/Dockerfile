# Build from the top of the repository: docker build -f docker/Dockerfile .
# Add --target serving for the small image that only reads releases.
FROM python:3.12-slim-bookworm AS build-serving
RUN pip install --no-cache-dir uv
WORKDIR /src
COPY pyproject.toml uv.lock README.md ./
COPY serving serving
COPY tasks tasks
RUN uv export --frozen --no-hashes --no-emit-project --quiet --output-file locked.txt \
    && uv venv /opt/prereq && uv pip install --python /opt/prereq --compile-bytecode --constraints locked.txt ./serving

FROM python:3.12-slim-bookworm AS serving
RUN useradd --uid 1000 --create-home prereq
COPY --from=build-serving /opt/prereq /opt/prereq
ENV PATH=/opt/prereq/bin:$PATH
USER prereq
WORKDIR /home/prereq
ENTRYPOINT ["prereq"]
CMD ["serve", "--host", "0.0.0.0"]

FROM python:3.12-slim-bookworm AS build
# KenLM compiles from source.
RUN apt-get update && apt-get install -y --no-install-recommends build-essential cmake && pip install --no-cache-dir uv
WORKDIR /src
COPY pyproject.toml uv.lock README.md ./
ENV UV_PROJECT_ENVIRONMENT=/opt/prereq
RUN uv sync --locked --extra cluster --no-dev --no-install-project
COPY tasks tasks
COPY dags dags
COPY dbt dbt
COPY expectations expectations
COPY plugins plugins
RUN uv sync --locked --extra cluster --no-dev --no-editable

FROM python:3.12-slim-bookworm
RUN apt-get update && apt-get install -y --no-install-recommends libgomp1 && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 1000 --create-home prereq \
    && install -d -o prereq /home/prereq/.cache
COPY --from=build /opt/prereq /opt/prereq
ENV PATH=/opt/prereq/bin:$PATH
USER prereq
WORKDIR /home/prereq
ENTRYPOINT ["prereq"]
CMD ["--help"]
