apiVersion: v2
name: parlor
description: A game server for Mastermind, Memory, Connect 4 and Sudoku, whose AI scales with its load
type: application
version: 0.1.0
appVersion: latest
# The pods sleep before they stop, which Kubernetes can do for an image with no shell since 1.30.
kubeVersion: ">=1.30.0-0"
