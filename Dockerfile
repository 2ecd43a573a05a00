# docker build -t fetchwell .                            the service
# docker build -t fetchwell:browser --target browser .   the same, with Chromium
FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY pyproject.toml README.md LICENSE ./
COPY src src
RUN python -m venv /opt/fetchwell && /opt/fetchwell/bin/pip install --no-cache-dir ".[cluster,signing]"

FROM python:3.11-slim-bookworm AS base
RUN useradd --uid 10001 --user-group --create-home fetchwell && install -d -o fetchwell -g fetchwell /data
ENV PATH=/opt/fetchwell/bin:$PATH \
    FETCHWELL_HOST=0.0.0.0 \
    FETCHWELL_PORT=8000 \
    FETCHWELL_DATABASE=/data/service.db
COPY --from=build /opt/fetchwell /opt/fetchwell
WORKDIR /data
VOLUME /data
EXPOSE 8000
# http.client, since urllib would send the check through any proxy that the environment names.
HEALTHCHECK --interval=10s --timeout=15s --start-period=30s CMD ["python", "-c", "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['FETCHWELL_PORT'])); c.request('GET', '/readyz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["fetchwell"]
CMD ["serve"]

FROM base AS browser
# Debian keeps only the latest Chromium, which is also the only safe one.
# hadolint ignore=DL3008
RUN apt-get update && apt-get install -y --no-install-recommends chromium-headless-shell tini && rm -rf /var/lib/apt/lists/*
ENV FETCHWELL_BROWSER=/usr/bin/chromium-headless-shell
USER 10001
# Chromium leaves orphans, which process 1 must reap.
ENTRYPOINT ["tini", "--", "fetchwell"]
CMD ["serve"]

FROM base AS service
USER 10001
