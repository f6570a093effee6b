version: v2
modules:
  - path: proto
    lint:
      use: [STANDARD, COMMENT_SERVICE, COMMENT_RPC, COMMENT_MESSAGE, COMMENT_ENUM]
    breaking:
      use: [FILE]
  # Printed by `make third_party`; not part of the repository.
  - path: third_party
    lint:
      ignore: [third_party]
    breaking:
      ignore: [third_party]
