// Package kube tests the Helm chart on a real cluster. Its tests need the tag kube: run `make kube`.
package kube
