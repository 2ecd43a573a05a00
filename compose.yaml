name: fetchwell

services:
  fetchwell:
    build:
      context: .
      target: service
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    environment:
      FETCHWELL_DATABASE: postgresql://fetchwell:${POSTGRES_PASSWORD:?set it in .env, to letters and digits}@postgres/fetchwell
      FETCHWELL_REDIS: redis://redis
    ports:
      # Plain HTTP: put a proxy that ends TLS in front before you widen this.
      - '127.0.0.1:8000:8000'
    networks: [default, stores]
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 160s # the longest call, and the time to send its reply

  postgres:
    image: postgres:17-alpine
    volumes:
      - postgres:/var/lib/postgresql/data
    environment:
      POSTGRES_USER: fetchwell
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, to letters and digits}
    networks: [stores]
    restart: unless-stopped
    healthcheck:
      # Over TCP, since the server that first sets the database up answers on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, fetchwell]
      interval: 5s
      retries: 12

  redis:
    image: redis:7.2-alpine
    networks: [stores]
    command: [redis-server, --save, ""] # limits last seconds, so nothing needs saving
    restart: unless-stopped
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      retries: 12

networks:
  stores:
    internal: true

volumes:
  postgres:
