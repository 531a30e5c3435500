# From the project's root: docker build -f deploy/Dockerfile -t dropkerb .
FROM node:22-bookworm-slim AS build
WORKDIR /opt/dropkerb
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY LICENSE tsconfig*.json ./
COPY scripts scripts
COPY src src
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim
# For example: --build-arg EXTRA_PACKAGES="firefox-esr default-jre-headless fonts-noto-cjk"
ARG EXTRA_PACKAGES=""
RUN apt-get update \
 && apt-get install -y --no-install-recommends \
      ca-certificates chromium-headless-shell fonts-liberation fonts-noto-color-emoji tini \
      $EXTRA_PACKAGES \
 && rm -rf /var/lib/apt/lists/*
COPY --from=build /opt/dropkerb/package.json /opt/dropkerb/LICENSE /opt/dropkerb/
COPY --from=build /opt/dropkerb/node_modules /opt/dropkerb/node_modules
COPY --from=build /opt/dropkerb/dist /opt/dropkerb/dist
RUN chmod +x /opt/dropkerb/dist/cli/main.js \
 && ln -s /opt/dropkerb/dist/cli/main.js /usr/local/bin/dropkerb \
 && install -d -o node -g node /data
# Settings are read from the working folder, so it is root's, and not the share.
WORKDIR /var/lib/dropkerb
ENV JOBDIR=/data/jobs REPORTDIR=/data/reports
USER node
# tini reaps what a killed browser leaves, and passes SIGTERM to dropkerb alone.
ENTRYPOINT ["tini", "--", "dropkerb"]
CMD ["watch"]
