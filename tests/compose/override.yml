# What the tests add to docker-compose.yml.

# The name of a stopped service is looked up nowhere outside the stack.
x-closed: &closed
  dns: 127.0.0.1

services:
  gateway: *closed
  players: *closed
  mastermind: *closed
  memory: *closed
  sudoku: *closed
  connect4: *closed
  connect4-ai: *closed
  postgres: *closed
