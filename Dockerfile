# One small image for each process: --build-arg PROGRAM=memory builds parlor-memory's.
ARG GOLANG_IMAGE=golang:1.26.8-bookworm

FROM ${GOLANG_IMAGE} AS build
ENV CGO_ENABLED=0 GOWORK=off
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN go build -trimpath -ldflags='-s -w' -o /out/ ./cmd/parlor ./cmd/parlor-* \
 && mkdir -p /empty/keys/private /empty/keys/service /empty/keys/public /empty/data

FROM scratch AS base
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
# A new volume takes its owner from the folder that it is mounted on.
COPY --from=build --chown=65532:65532 /empty/ /
USER 65532:65532
ENV PATH=/bin PARLOR_HTTP=:3000 PARLOR_GRPC=:50051 PARLOR_ADMIN=:9090 \
    PARLOR_KEYS=/keys PARLOR_DATA=/data PARLOR_LOG_FORMAT=json
HEALTHCHECK --interval=10s --timeout=30s --start-period=60s CMD ["/bin/server", "health"]
ENTRYPOINT ["/bin/server"]

# players holds the private keys, so its image also has the command that makes tokens.
FROM base AS players
COPY --from=build /out/parlor /bin/parlor
COPY --from=build /out/parlor-players /bin/server

FROM base AS service
ARG PROGRAM=gateway
COPY --from=build /out/parlor-${PROGRAM} /bin/server
