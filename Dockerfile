# Not Alpine: the native packages ship binaries for glibc.
FROM node:22-bookworm-slim AS base
WORKDIR /opt/streamgauge

# Every binary that is needed ships inside its package, so no install script runs.
FROM base AS build
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
# The image holds what the npm package does, so `files` in package.json is the one list of what ships.
RUN npm pack --pack-destination /tmp && tar --extract --file /tmp/streamgauge-*.tgz --directory /tmp

FROM base AS dependencies
COPY package.json package-lock.json .npmrc ./
# Pruning takes out 300 MB of development tools, which some packages name as optional peers.
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund \
  && npm prune --omit=dev --legacy-peer-deps --ignore-scripts --no-audit --no-fund

FROM base
COPY --from=dependencies /opt/streamgauge/node_modules node_modules
COPY --from=build /tmp/package ./
RUN ln -s /opt/streamgauge/bin/streamgauge.js /usr/local/bin/streamgauge \
  && install -d -m 700 -o node -g node /data

ENV NODE_ENV=production STREAMGAUGE_DATA=/data PORT=3000
# The `node` user, by number so that Kubernetes can tell that it is not root.
USER 1000:1000
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/v1/health`).then((reply) => process.exit(reply.ok ? 0 : 1))"]

# With no shell between, SIGTERM reaches Streamgauge, which finishes its steps and hands its apps over.
ENTRYPOINT ["streamgauge"]
CMD ["start", "--host", "0.0.0.0"]
