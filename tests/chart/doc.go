// Package chart tests what the Helm chart renders. Its tests need the tag chart: run `make chart`.
package chart
