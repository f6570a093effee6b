version: "2"

run:
  allow-parallel-runners: true

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/parlor/parlor]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - intrange
    - misspell
    - nolintlint
    - revive
    - rowserrcheck
    - testifylint
    - unconvert
    - usestdlibvars
  exclusions:
    presets: [std-error-handling]
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
          arguments: [{ allowTypesBefore: "*testing.T,testing.TB,*testing.B" }]
        - name: error-naming
        - name: error-return
        - name: error-strings
        - name: exported
          arguments: [disableChecksOnMethods, disableChecksOnConstants]
        - name: indent-error-flow
        - name: receiver-naming
        - name: redefines-builtin-id
        - name: superfluous-else
        - name: unreachable-code
    testifylint:
      disable: [require-error, float-compare]
    # Imports point one way: cmd -> services, gateway -> internal -> proto. internal/system, which
    # assembles the processes, stands with cmd; it is under internal so that every module's tests can start it.
    depguard:
      rules:
        services:
          files: ["${base-path}/services/**", "!$test"]
          list-mode: lax
          allow: [github.com/parlor/parlor/services/internal]
          deny:
            - { pkg: github.com/parlor/parlor/services, desc: services reach each other only over gRPC }
            - { pkg: github.com/parlor/parlor/gateway, desc: a service knows nothing of the gateway }
            - { pkg: github.com/parlor/parlor/cmd, desc: only commands import commands }
        gateway:
          files: ["${base-path}/gateway/**", "!$test"]
          deny:
            - { pkg: github.com/parlor/parlor/services, desc: the gateway reaches services only over gRPC }
            - { pkg: github.com/parlor/parlor/internal/engine, desc: the gateway holds no rules }
            - { pkg: github.com/parlor/parlor/internal/store, desc: the gateway holds no data }
            - { pkg: github.com/parlor/parlor/cmd, desc: only commands import commands }
        internal:
          files: ["${base-path}/internal/**", "${base-path}/client/**", "!${base-path}/internal/system/**", "!$test"]
          deny:
            - { pkg: github.com/parlor/parlor/internal/system, desc: only commands and tests assemble the system }
            - { pkg: github.com/parlor/parlor/services, desc: shared code knows no service }
            - { pkg: github.com/parlor/parlor/gateway, desc: shared code knows nothing of the gateway }
            - { pkg: github.com/parlor/parlor/cmd, desc: only commands import commands }
        engines:
          files: ["${base-path}/internal/engine/**", "${base-path}/engine/**"]
          deny:
            - { pkg: google.golang.org, desc: engines import no protobuf or gRPC }
            - { pkg: database/sql, desc: engines import no storage }
            - { pkg: github.com/parlor/parlor/proto, desc: engines import no protobuf or gRPC }
            - { pkg: github.com/parlor/parlor/internal/rpc, desc: engines import no protobuf or gRPC }
            - { pkg: github.com/parlor/parlor/internal/match, desc: engines know only their own rules }
            - { pkg: github.com/parlor/parlor/internal/store, desc: engines import no storage }
        examples:
          files: ["${base-path}/examples/**"]
          deny:
            - { pkg: github.com/parlor/parlor/internal, desc: examples use only the public API }
            - { pkg: github.com/parlor/parlor/services, desc: examples use only the public API }
            - { pkg: github.com/parlor/parlor/gateway, desc: examples use only the public API }
            - { pkg: github.com/parlor/parlor/cmd, desc: examples use only the public API }
