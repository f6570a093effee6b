// Package compose tests docker-compose.yml on a real Docker engine. The tests build images, and so
// run only with the build tag: `make compose`.
package compose
